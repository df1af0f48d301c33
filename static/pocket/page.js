// What a page adds when it is answered from inside the phone.
const { serviceWorker, storage } = navigator;
// A request that reaches the old worker as it stops, such as for the page's icon, starts it again.
// Chromium then puts the change off, perhaps into a deal.
const QUIET_MS = 1000;

let touched = false;

/** Says so if the browser may clear the games when it runs short of space. */
async function askToKeep() {
  const kept = await storage?.persist?.().catch(() => false);
  for (const warning of document.querySelectorAll("[data-unless-lasting]")) warning.hidden = kept;
}

/** A new version comes in only on an untouched page where no deal is under way. */
async function upgradeBetweenGames() {
  const registration = await serviceWorker.getRegistration();
  registration.update().catch(() => null);
  if (!registration.waiting || !document.querySelector("[data-between-games]")) return;
  serviceWorker.addEventListener("controllerchange", () => location.reload());
  setTimeout(() => touched || registration.waiting?.postMessage({}), QUIET_MS);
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
for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, () => {
    touched = true;
  });
}
askToKeep();
addEventListener("load", upgradeBetweenGames);
