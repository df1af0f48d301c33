// The device: keeping its screen on during a game, opening that offline, and checking its clock.
const { root, worker } = document.documentElement.dataset;
const playing = () => document.querySelector("#state:not([data-over])");

let lock = null;
let requesting = false;

async function stayAwake() {
  if (!playing() || document.hidden) return lock?.release();
  if (requesting || (lock && !lock.released)) return;
  requesting = true;
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  requesting = false;
  document.documentElement.classList.toggle("awake", lock !== null && !lockDoesNothing());
}

/** Before iOS 18.4, an app on the home screen is granted the lock, but the screen still sleeps. */
function lockDoesNothing() {
  const { userAgent } = navigator;
  // An iPad calls itself a Mac, and so names only Safari's version, which is that of its system.
  const [, major, minor] =
    userAgent.match(/Version\/(\d+)\.(\d+)/) ?? userAgent.match(/OS (\d+)_(\d+)/) ?? [];
  return navigator.standalone && !(major * 100 + Number(minor) >= 1804);
}

/** Where there is no working wake lock, as on plain http, the page says which setting to change. */
export function keepAwake() {
  if (!navigator.wakeLock) return;
  // Safari grants it only upon a tap, so each one asks again.
  for (const type of ["click", "visibilitychange", "live:shown"]) {
    document.addEventListener(type, stayAwake);
  }
  stayAwake();
}

async function cacheGamePage() {
  const url = document.querySelector("#state")?.dataset.url;
  if (url) (await navigator.serviceWorker.ready).active.postMessage(url);
}

/** Over https, a service worker opens the last game with no connection. */
export async function registerWorker() {
  if (location.protocol !== "https:" || !navigator.serviceWorker) return;
  const registration = await navigator.serviceWorker.getRegistration();
  const workers = [registration?.installing, registration?.waiting, registration?.active];
  // The pocket edition's worker does all that the small one does, and must not be replaced.
  if (!workers.some((each) => each?.scriptURL.includes("pocket-worker"))) {
    navigator.serviceWorker.register(worker).catch(() => null);
  }
  cacheGamePage();
  document.addEventListener("live:shown", cacheGamePage);
  navigator.serviceWorker.addEventListener("controllerchange", cacheGamePage);
}

/** A server without a network may start with an old date, and would give it to tonight's games. */
export async function warnOfWrongClock() {
  const url = `${root}clock?now=${new Date().toISOString()}`;
  const response = await fetch(url, { cache: "no-store" }).catch(() => null);
  if (response?.status !== 200) return;
  // A wifi login page answers too, but in HTML.
  if (!response.headers.get("Content-Type")?.startsWith("text/plain")) return;
  const notice = document.createElement("p");
  notice.className = "notice refusal";
  notice.setAttribute("role", "alert");
  notice.textContent = await response.text();
  document.querySelector("header")?.after(notice);
}
