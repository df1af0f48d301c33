// An app on an iPhone's home screen has no toolbar, so a file opened in it would be a dead end.
// A sheet opens as a page with a way back instead, and any other file is saved.
export function avoidDeadEnds() {
  if (!navigator.standalone) return;
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (link?.pathname.endsWith(".pdf")) {
      const url = new URL(link.href);
      url.searchParams.set("page", "1");
      link.href = url;
    } else if (/\.(json|csv)$/.test(link?.pathname)) link.download = "";
  });
  for (const form of document.querySelectorAll('form[action$=".pdf"]')) {
    const field = document.createElement("input");
    form.append(Object.assign(field, { type: "hidden", name: "page", value: "1" }));
  }
}
