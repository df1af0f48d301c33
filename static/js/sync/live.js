// Polls the server for changes to the table, and shows them.
import { announce, morphRegions, wordsOf } from "../page/update.js";
import { request } from "./request.js";
import { session } from "./storage.js";

const POLL_MS = 1200;
const AFTER_REFUSAL_MS = 10000;

let timer;
let polling = false;
let answeredSincePoll = false;
// Whether this page has shown its game before another continued it. If so, it moves on to that.
let running = false;

const state = () => document.querySelector("#state")?.dataset;
const liveWords = () => wordsOf(document, "[data-live] [data-announce]");

/** Shows a newer version of this page, leaving alone whatever is being typed. */
export function showPage(page) {
  if (page.body.dataset.stamp) document.body.dataset.stamp = page.body.dataset.stamp;
  const deleted = page.querySelector("[data-deleted]")?.dataset;
  if (!deleted) document.title = page.title;
  const before = liveWords();
  morphRegions(document, page, "[data-live]");
  // All of them, since a new total means nothing without its name.
  if (liveWords().some((words) => !before.includes(words))) announce(liveWords().join(". "));
  const shown = new CustomEvent("live:shown", { cancelable: true, detail: page });
  const mayLeave = document.dispatchEvent(shown);
  const { nextGame } = deleted ?? state() ?? {};
  if (state() && !nextGame) running = true;
  followAddress();
  if (nextGame && mayLeave && (running || deleted)) location.assign(nextGame);
  else if (mayLeave) followRelease(page.documentElement.dataset.release);
}

/** After an upgrade, the server's markup no longer fits this page's styles and scripts. */
function followRelease(release) {
  const own = document.documentElement.dataset;
  const fields = document.querySelectorAll(
    "textarea, input:not([type=checkbox]):not([type=radio])",
  );
  // The entry's fields are stored, and come back after a reload.
  const typed = (field) => field.value !== field.defaultValue && !field.closest(".entry");
  if (!release || release === own.release || [...fields].some(typed)) return;
  own.release = release;
  // Only once, since a service worker may bring the stored page again.
  const reload = `${release} ${location.pathname}`;
  if (session.get("reloaded") === reload) return;
  session.put("reloaded", reload);
  location.reload();
}

/** A kept phone may have given the game another number. */
function followAddress() {
  const url = state()?.url;
  if (url && url !== location.pathname) history.replaceState(history.state, "", url);
}

function showConnection(answer) {
  const trouble = document.getElementById("trouble");
  const words = (answer ? answer.reason : trouble.dataset.offline) ?? "";
  if (trouble.textContent !== words) trouble.textContent = words;
  document.body.classList.toggle("offline", !answer);
}

/** The answer to a Save brings the page, so a poll at the same time would only slow it down. */
export function postponePoll(delay = POLL_MS) {
  clearTimeout(timer);
  timer = setTimeout(poll, delay);
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden || polling) return;
  polling = true;
  answeredSincePoll = false;
  const { stamp } = document.body.dataset;
  const url = state()?.poll ?? location.href;
  const answer = await request(url, { headers: { "If-None-Match": `"${stamp}"` } });
  polling = false;
  // A poll that was lost in an outage may time out after the connection has returned.
  if (answer || !answeredSincePoll) showConnection(answer);
  const deleted = answer?.page.querySelector("[data-deleted]");
  // Our own save may have brought a newer page while this one was on its way.
  if ((answer?.status === 200 || deleted) && stamp === document.body.dataset.stamp) {
    showPage(answer.page);
  }
  postponePoll(answer?.status === 404 && !deleted ? AFTER_REFUSAL_MS : POLL_MS);
}

export function followLive() {
  running = state() !== undefined && !state().nextGame;
  followAddress();
  document.addEventListener("server:answered", () => {
    answeredSincePoll = true;
    if (document.body.classList.contains("offline")) showConnection({});
  });
  document.addEventListener("visibilitychange", poll);
  window.addEventListener("online", poll);
  window.addEventListener("pageshow", poll);
  postponePoll();
}
