// Keeping the screen on during a game. Plain http cannot, and there the page says what to set.
const playing = () => document.querySelector("#state:not([data-over])");

let lock = null;
let asking = false;

async function stayAwake() {
  const wanted = playing() && !document.hidden;
  if (!wanted) return lock?.release();
  if (asking || (lock && !lock.released)) return;
  asking = true;
  // eslint-disable-next-line compat/compat -- `keepAwake` has looked for it.
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  asking = false;
  document.documentElement.classList.toggle("awake", lock !== null);
}

export function keepAwake() {
  if (!navigator.wakeLock) return;
  // Safari grants it only upon a tap, so each one asks again.
  for (const type of ["click", "visibilitychange", "live:shown"]) {
    document.addEventListener(type, stayAwake);
  }
  stayAwake();
}
