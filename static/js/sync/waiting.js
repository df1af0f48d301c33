// Shows the deals in the outbox: as a list on their game's page, and as a link on other pages.
import { morphRegions } from "../page/update.js";
import { allWaiting } from "./outbox.js";
import { request } from "./request.js";

/** An entry in one line, as it was typed. */
export function summaryOf(form, fields) {
  if (fields.do?.startsWith("redeal")) return form.dataset.redeal;
  // An entry that an earlier release has stored names its players by seat.
  const players = [...form.querySelectorAll(".column > input")].map(({ name, labels }, seat) => ({
    name: labels[0].textContent,
    points: fields[name] ?? fields[`points-${seat}`],
    took: [name, `points-${seat}`].includes(`points-${fields.taker}`),
  }));
  const taker = players.find(({ took }) => took)?.name ?? "?";
  const numbers = players.filter(({ points }) => points).map((p) => `${p.name}\u00a0${p.points}`);
  return [`${form.dataset.taker}: ${taker}`, ...numbers].join(" · ");
}

export function drawWaiting(items, onCorrect) {
  const list = document.getElementById("waiting");
  const lines = items.map((item) => {
    const line = document.getElementById("waiting-deal").content.firstElementChild.cloneNode(true);
    line.dataset.item = item.key;
    line.querySelector(item.refused ? "[data-waiting]" : "[data-refused]").remove();
    line.querySelector("[data-summary]").textContent = item.summary;
    line.querySelector("[data-why]").textContent = item.why ?? "";
    line.querySelector("button").addEventListener("click", () => onCorrect(item.key));
    return line;
  });
  const unchanged = lines.every((line, index) => line.isEqualNode(list.children[index]));
  if (unchanged && lines.length === list.children.length) return;
  list.replaceChildren(...lines);
  list.scrollTop = items[0]?.refused ? 0 : list.scrollHeight;
}

function linkToOtherGame() {
  const notice = document.getElementById("elsewhere");
  if (!notice) return;
  const here = document.getElementById("state")?.dataset.game;
  const item = allWaiting(`${notice.dataset.table}/`).find(({ game }) => game !== here);
  notice.hidden = !item;
  if (item) notice.href = item.page ?? item.url.replace(/\/entry$/, "");
}

/** A page that does not poll would otherwise not show the deals that it has just sent. */
async function refreshPage() {
  if (document.body.dataset.stamp || !document.querySelector("[data-live]")) return;
  const answer = await request(location.href);
  if (answer) morphRegions(document, answer.page, "[data-live]");
}

export function watchOutbox() {
  document.addEventListener("outbox", ({ detail }) => {
    linkToOtherGame();
    if (detail.saved.length) refreshPage();
  });
  linkToOtherGame();
}
