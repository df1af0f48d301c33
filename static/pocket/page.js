// What a page adds when it is answered from inside the phone.
import { fetchFile, saveFile } from "../downloads.js";

const { serviceWorker, storage } = navigator;
// A request that reaches the old worker as it stops, such as for the page's icon, starts it again.
// Chromium then puts the change off, perhaps into a deal.
const QUIET_MS = 1000;

let touched = false;

/** A new version comes in only on an untouched page where no deal is under way. */
async function upgradeBetweenGames() {
  const registration = await serviceWorker.getRegistration();
  registration.update().catch(() => null);
  if (!registration.waiting || !document.querySelector("[data-between-games]")) return;
  serviceWorker.addEventListener("controllerchange", () => location.reload());
  setTimeout(() => touched || registration.waiting?.postMessage({}), QUIET_MS);
}

async function noteSent() {
  const question = document.getElementById("downloaded");
  if (!question) return;
  const { sent, token } = question.querySelector("button").dataset;
  await fetch(sent, { method: "POST", body: new URLSearchParams({ csrf_token: token }) });
  question.hidden = true;
  document.getElementById("reminder")?.remove();
}

/** Without a share sheet the file is downloaded, which may silently do nothing. */
async function send(link) {
  const file = await fetchFile(link.href);
  if (!file) return;
  // Android shares only some kinds of file, and JSON is not among them.
  const files = [new File([file], `${link.dataset.shareAs}.json.txt`, { type: "text/plain" })];
  try {
    if (navigator.canShare?.({ files })) {
      await navigator.share({ files });
      return noteSent();
    }
  } catch (error) {
    // The second is the answer to a second tap, while the sheet is open.
    if (["AbortError", "InvalidStateError"].includes(error.name)) return;
  }
  saveFile(file);
  const question = document.getElementById("downloaded");
  question?.removeAttribute("hidden");
  question?.scrollIntoView({ block: "center" });
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-sent]")) noteSent();
  const link = event.target.closest("[data-share-as]");
  if (!link) return;
  event.preventDefault();
  send(link);
});
for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, () => {
    touched = true;
  });
}
// The answer may change, as when the app is put on the home screen.
storage?.persist?.().catch(() => null);
addEventListener("load", upgradeBetweenGames);
