// A tournament's table: follows its result, and the closing of its round.
import * as drafts from "../js/entry/drafts.js";
import { announcing, morphRegions } from "../js/page/update.js";
import { request } from "../js/sync/request.js";

const POLL_MS = 5000;

const round = () => document.getElementById("round").dataset;
const wasClosed = round().closed;

let stamp = "";
let timer;

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  const answer = await request(round().poll, { headers: { "If-None-Match": `"${stamp}"` } });
  if (answer?.status === 200) {
    stamp = answer.page.body.dataset.stamp;
    announcing(document, () => morphRegions(document, answer.page, "#result"));
  }
  clearTimeout(timer);
  timer = setTimeout(poll, POLL_MS);
}

/** A draft can no longer be opened, so it is shown on the board as not saved. */
function setDraftAside() {
  const draft = document.querySelector("form#dock") && drafts.current();
  if (draft && drafts.hasOwnInput(draft)) drafts.abandon(draft);
}

document.addEventListener("live:shown", () => {
  if (round().closed !== wasClosed) {
    setDraftAside();
    history.replaceState(null, "");
    location.reload();
  } else if ("over" in drafts.state() || document.querySelector(".result")) poll();
});
document.addEventListener("visibilitychange", poll);
timer = setTimeout(poll, POLL_MS);
