// Fetching a file and saving it, where a link cannot. Only the pages that need this load it.

/** Null if the answer is no file, such as an error. Its page is then opened, to say what it is. */
export async function fetchFile(url) {
  const response = await fetch(url).catch(() => null);
  const header = response?.status === 200 && response.headers.get("Content-Disposition");
  if (!header) {
    location.assign(url);
    return null;
  }
  // The last name in the header is the one with the accents.
  const name = decodeURIComponent(header.match(/[^='"]+(?="?$)/)[0]);
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

export function saveFile(file) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
}
