// What a page adds when it is answered from inside the phone.
const { serviceWorker, storage } = navigator;

/** Says so if the browser may clear the games when it runs short of space. */
async function askToKeep() {
  const kept = await storage?.persist?.().catch(() => false);
  for (const warning of document.querySelectorAll("[data-unless-lasting]")) warning.hidden = kept;
}

/** A new version comes in only on a page where no deal is under way. */
async function upgradeBetweenGames() {
  const registration = await serviceWorker.getRegistration();
  registration.update().catch(() => null);
  if (!registration.waiting || !document.querySelector("[data-between-games]")) return;
  serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage({});
}

async function share(link) {
  const content = await (await fetch(link.href)).blob();
  // Android shares only some kinds of file, and JSON is not among them.
  const file = new File([content], `${link.dataset.shareAs}.json.txt`, { type: "text/plain" });
  if (!navigator.canShare({ files: [file] })) return location.assign(link.href);
  await navigator.share({ files: [file] }).catch((error) => {
    if (error.name !== "AbortError") location.assign(link.href);
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-share-as]");
  if (!link || !navigator.canShare) return;
  event.preventDefault();
  share(link);
});
askToKeep();
upgradeBetweenGames();
