// A tournament's table: follows its result, and the closing of its round.
import { state } from "../js/entry/drafts.js";
import { announcing, morphRegions } from "../js/page/update.js";
import { request } from "../js/sync/request.js";

// During play, the only news can be totals that the organiser has typed in.
const POLL_MS = { playing: 20000, finished: 4000 };

const round = () => document.getElementById("round").dataset;
const hasResult = () => document.querySelector(".result") !== null;
const wasClosed = round().closed;

let stamp = "";
let timer;

function pollLater() {
  clearTimeout(timer);
  timer = setTimeout(poll, hasResult() ? POLL_MS.finished : POLL_MS.playing);
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  const answer = await request(round().poll, { headers: { "If-None-Match": `"${stamp}"` } });
  if (answer?.status === 200) {
    stamp = answer.page.body.dataset.stamp;
    announcing(document, () => morphRegions(document, answer.page, "#result"));
  }
  pollLater();
}

document.addEventListener("live:shown", () => {
  if (round().closed !== wasClosed) {
    history.replaceState(null, "");
    location.reload();
  } else if ("over" in state() || hasResult()) poll();
});
document.addEventListener("visibilitychange", poll);
pollLater();
