// What a page adds when it is answered from inside the phone.
import { fetchFile, saveFile } from "../downloads.js";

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

/** Resolves to whether the file has left. Without a share sheet it is saved. */
async function share(link) {
  const file = await fetchFile(link.href);
  if (!file) return false;
  // Android shares only some kinds of file, and JSON is not among them.
  const files = [new File([file], `${link.dataset.shareAs}.json.txt`, { type: "text/plain" })];
  try {
    if (navigator.canShare?.({ files })) {
      await navigator.share({ files });
      return true;
    }
  } catch (error) {
    if (error.name === "AbortError") return false;
  }
  saveFile(file);
  return true;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-share-as]");
  if (!link) return;
  event.preventDefault();
  const { sent, token } = link.dataset;
  if (!(await share(link)) || !sent) return;
  await fetch(sent, { method: "POST", body: new URLSearchParams({ csrf_token: token }) });
  document.getElementById("reminder")?.remove();
});
for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, () => {
    touched = true;
  });
}
askToKeep();
addEventListener("load", upgradeBetweenGames);
