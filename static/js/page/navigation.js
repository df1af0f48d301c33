// Makes sure that an opened file has a way back.

/** An app on an iPhone's home screen has no toolbar, so there is no way back from an opened file.
 * A sheet opens as a page instead, and any other file is downloaded. */
export function adaptFileLinks() {
  if (!navigator.standalone) return;
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    if (link?.pathname.endsWith(".pdf")) {
      const url = new URL(link.href);
      url.searchParams.set("page", "1");
      link.href = url;
    } else if (/\.(json|csv)$/.test(link?.pathname) && !link.dataset.shareAs) {
      event.preventDefault();
      // A link with `download` would bypass the service worker, and so the app inside the phone.
      const { fetchFile, saveFile } = await import("../../downloads.js");
      const file = await fetchFile(link.href);
      if (file) saveFile(file);
    }
  });
  for (const form of document.querySelectorAll('form[action$=".pdf"]')) {
    const field = document.createElement("input");
    form.append(Object.assign(field, { type: "hidden", name: "page", value: "1" }));
  }
}
