// Waiting deals, as seen from any page but their own game's.
import { morphRegions } from "./morph.js";
import { everyWaiting } from "./outbox.js";
import { ask } from "./request.js";

function pointToThem() {
  const notice = document.getElementById("elsewhere");
  if (!notice) return;
  const here = document.getElementById("state")?.dataset.game;
  const item = everyWaiting(`${notice.dataset.table}/`).find(({ game }) => game !== here);
  notice.hidden = !item;
  if (item) notice.href = item.page ?? item.url.replace(/\/entry$/, "");
}

/** A page that follows no table would not hear of the deals that it has just sent. */
async function catchUp() {
  if (document.body.dataset.stamp || !document.querySelector("[data-live]")) return;
  const answer = await ask(location.href);
  if (answer) morphRegions(document, answer.page, "[data-live]");
}

export function watchWaiting() {
  document.addEventListener("outbox", ({ detail }) => {
    pointToThem();
    if (detail.saved.length) catchUp();
  });
  pointToThem();
}
