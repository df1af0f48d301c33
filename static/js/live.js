// Following the table: asks every second or so whether anything has changed.
import { announcing, fingerLifted, replaceRegions } from "./regions.js";
import { ask } from "./request.js";

const POLL_MS = 1200;
const AFTER_REFUSAL_MS = 10000;
const SETTLE_MS = 450;

let timer;
let settling;
let asking = false;

/** Ignores taps for a moment, so that none lands on what has only just appeared. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

/** Shows a newer version of this page, leaving alone whatever is being typed. */
export function show(page) {
  const latestWas = document.querySelector("#state")?.dataset.latest;
  document.body.dataset.stamp = page.body.dataset.stamp;
  document.title = page.title;
  announcing(document, () => replaceRegions(document, page, "[data-live]"), true);
  settle();
  const free = document.dispatchEvent(new Event("live:shown", { cancelable: true }));
  const { latest, over, token } = document.querySelector("#state")?.dataset ?? {};
  // A watcher goes wherever the table goes. A scorer does so only from a finished game.
  if (latest && latest !== latestWas && free && (!token || over === "")) location.assign(latest);
}

function report(answer) {
  const trouble = document.getElementById("trouble");
  const words = (answer ? answer.reason : trouble.dataset.offline) ?? "";
  if (trouble.textContent !== words) trouble.textContent = words;
  document.body.classList.toggle("offline", !answer);
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden || asking) return;
  asking = true;
  const { stamp } = document.body.dataset;
  const answer = await ask(location.href, { headers: { "If-None-Match": `"${stamp}"` } });
  if (answer?.status === 200) await fingerLifted();
  asking = false;
  report(answer);
  // Our own save may have brought a newer page while this one was on its way.
  if (answer?.status === 200 && stamp === document.body.dataset.stamp) show(answer.page);
  timer = setTimeout(poll, answer?.status === 404 ? AFTER_REFUSAL_MS : POLL_MS);
}

export function followLive() {
  document.addEventListener("visibilitychange", poll);
  window.addEventListener("online", poll);
  window.addEventListener("pageshow", poll);
  timer = setTimeout(poll, POLL_MS);
}
