// The scorer's side of a game's page: opening the entry, its draft, and the deals that wait.
import { Entry } from "./entry.js";
import { fieldsOf, fill } from "./fields.js";
import { settle, show } from "./live.js";
import * as outbox from "./outbox.js";
import { applySeating } from "./seating.js";
import { phone } from "./shelf.js";
import { drawWaiting, summaryOf } from "./waiting.js";

// How long Save waits for the server before the deal is shown as waiting.
const PATIENCE_MS = 1500;

const $ = (selector) => document.querySelector(selector);
const state = () => $("#state").dataset;
const draftKey = () => `draft:${state().game}`;
const written = (id) => $(`[data-deal="${CSS.escape(id)}"]`) !== null;
const unwritten = () => outbox.waiting(state().game).filter((i) => !written(i.fields.deal_id));
const blankForm = () => $("#blank-entry").content.querySelector("form").cloneNode(true);

let entry;
// The waiting deal that the entry holds, or null while it holds the draft.
let held = null;
// The key of the deal whose Save is awaiting its answer.
let awaited = null;
let patience;

function comingSeating() {
  const seatings = JSON.parse(state().seatings);
  const last = unwritten().at(-1);
  const after = seatings.findIndex(({ dealer }) => String(dealer) === last?.fields.dealer);
  return seatings[(after + 1) % seatings.length];
}

function newFields() {
  const last = unwritten().at(-1)?.fields;
  const random = crypto.getRandomValues(new Uint32Array(3));
  return {
    deal_id: [...random].map((part) => part.toString(36)).join("-"),
    revision: state().revision,
    taker: "",
    dealer: String(comingSeating().dealer),
    ...(last && { follows: last.deal_id, mode: last.mode }),
  };
}

function remember(fields) {
  const typed = Object.keys(fields).filter((name) => /^(points-|details|note|trump)/.test(name));
  if (held) outbox.update(held.key, { editing: fields });
  else if (typed.some((name) => fields[name])) phone.put(draftKey(), fields);
  else phone.remove(draftKey());
}

function post(form, fields, order) {
  const { game, url } = state();
  return outbox.post({
    game,
    order,
    url: `${url}/entry`,
    fields,
    summary: summaryOf(form, fields),
  });
}

function save(fields) {
  const key = post(entry.form, fields, held?.order);
  if (!held) phone.remove(draftKey());
  awaited = key;
  const first = outbox.waiting(state().game)[0]?.key === key;
  clearTimeout(patience);
  patience = setTimeout(() => awaited === key && close(), first ? PATIENCE_MS : 0);
}

/** Opens the draft, a new entry, or with a `key` one of the waiting deals. */
function open({ key, taker, step } = {}) {
  held = key ? phone.get(key) : null;
  const kept = held ? (held.editing ?? held.fields) : phone.get(draftKey());
  const fields = { ...(kept ?? newFields()), ...(taker && { taker }) };
  const form = blankForm();
  const seatings = JSON.parse(state().seatings);
  applySeating(
    form,
    seatings.find(({ dealer }) => String(dealer) === fields.dealer),
  );
  const place = { entry: true, key: held?.key, taker };
  history[history.state?.entry ? "replaceState" : "pushState"](place, "");
  $("#game").hidden = true;
  $("#entry").hidden = false;
  window.scrollTo(0, 0);
  entry.open(form, fields);
  // Sent again, a refused deal comes back with the reason, and in a conflict with both versions.
  if (held?.refused && !held.editing) entry.take(fields.do);
  else if (step || kept) entry.take(step ?? "show");
}

function hide() {
  awaited = null;
  held = null;
  entry.close();
  $("#entry").hidden = true;
  $("#game").hidden = false;
  draw();
  window.scrollTo(0, 0);
  $("#heading").focus();
}

/** On a slow phone the totals come a frame before the ledger, which takes longer to lay out. */
function totalsFirst() {
  const { classList } = $("#game");
  classList.add("totals-first");
  requestAnimationFrame(() => setTimeout(() => classList.remove("totals-first")));
}

function close() {
  totalsFirst();
  hide();
  settle();
  if (history.state?.entry) history.back();
}

function draw() {
  const draft = phone.get(draftKey());
  // A penalty after a revoke takes the draft's place, under its id.
  if (draft && !entry.form && written(draft.deal_id)) phone.remove(draftKey());
  // The table's link may have been replaced since these were entered.
  const url = `${state().url}/entry`;
  for (const item of outbox.waiting(state().game)) {
    if (item.url !== url) outbox.update(item.key, { url, refused: false, why: "" });
  }
  const items = outbox.waiting(state().game).filter((i) => i.why || !written(i.fields.deal_id));
  drawWaiting(items, (key) => open({ key }));
  applySeating($("#game"), comingSeating());
  for (const part of document.querySelectorAll("[data-settled-only]"))
    part.hidden = items.length > 0;
  const resume = $("[data-resume]");
  if (resume) resume.hidden = !phone.get(draftKey());
}

function allPassed() {
  const form = blankForm();
  fill(form, newFields());
  post(form, { ...fieldsOf(form), csrf_token: state().token, do: "redeal" });
  phone.remove(draftKey());
  settle();
  setTimeout(draw, document.body.classList.contains("offline") ? 0 : PATIENCE_MS);
}

function discard() {
  if (held) outbox.drop(held);
  else phone.remove(draftKey());
}

function onClick(event) {
  const control = event.target.closest("a, #dock button");
  if (!control) return;
  const { dataset } = control;
  if ("taker" in dataset) open({ taker: dataset.taker });
  else if ("bids" in dataset) open({ step: "view bids" });
  else if ("resume" in dataset) open();
  else if (control.id === "redeal") allPassed();
  else if ("close" in dataset || "discard" in dataset) {
    if ("discard" in dataset) discard();
    close();
  } else if (document.body.classList.contains("offline")) {
    // Over plain http, a page that is left now cannot be loaded again.
    $("#trouble").scrollIntoView();
  } else return;
  event.preventDefault();
}

function onSaved({ detail: { item, answer } }) {
  if (item.game !== state().game) return;
  const draft = phone.get(draftKey());
  if (draft?.follows === item.fields.deal_id) {
    phone.put(draftKey(), { ...draft, follows: answer.savedAs });
  }
  // In this order the page is laid out once, with its new totals.
  show(answer.page);
  if (awaited === item.key) close();
}

function onUnsaved({ detail: { item, answer } }) {
  if (awaited !== item.key) return draw();
  if (!answer) return close();
  awaited = null;
  // Refused while still on screen, a new deal simply becomes the draft again.
  if (!held) outbox.drop(item);
  entry.show(answer);
  remember(entry.fields);
}

function followHistory() {
  const { entry: wasOpen, key, taker } = history.state ?? {};
  // The draft's own taker is newer than the one that the entry was opened with.
  if (wasOpen) open({ key, taker: phone.get(draftKey()) ? null : taker });
  else if (entry.form) hide();
}

export function runGame() {
  entry = new Entry($("#entry"), { token: () => state().token, remember, save });
  // After the entry, it is the totals that should be in sight.
  history.scrollRestoration = "manual";
  document.addEventListener("click", onClick);
  document.addEventListener("outbox:saved", onSaved);
  document.addEventListener("outbox:unsaved", onUnsaved);
  document.addEventListener("live:shown", (event) => {
    draw();
    if (entry.form || unwritten().length) event.preventDefault();
  });
  window.addEventListener("storage", draw);
  window.addEventListener("popstate", followHistory);
  draw();
  followHistory();
}
