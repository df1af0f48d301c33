// The scorer's side of a game's page: opening and closing the entry, and handing it to the outbox.
import * as drafts from "./drafts.js";
import { state, unwritten } from "./drafts.js";
import { Entry } from "./entry.js";
import { fieldsOf, fill } from "./fields.js";
import { show } from "./live.js";
import * as outbox from "./outbox.js";
import { attention } from "./outbox.js";
import { applySeating, comingSeating } from "./seating.js";
import { phone } from "./shelf.js";
import { drawSpare, drawWaiting, summaryOf } from "./waiting.js";

// How long Save waits for the server before the deal is shown as waiting.
const PATIENCE_MS = 1500;

const $ = (selector) => document.querySelector(selector);
const formIn = (template) => template.content.querySelector("form").cloneNode(true);
const blankForm = () => formIn($("#blank-entry"));
const comingForm = () => formIn((!unwritten().length && $("#playing-entry")) || $("#blank-entry"));

let entry;
// The waiting deal that the entry holds, or null while it holds the draft.
let held = null;
let patience;

function newFields() {
  const last = unwritten().pop();
  return { deal_id: drafts.newId(), ...(last && { mode: last.fields.mode }) };
}

function remember(kept) {
  if (held) outbox.update(held.key, { editing: kept });
  else drafts.keep(kept);
}

function post(form, fields) {
  const { game, url } = state();
  return outbox.post({
    game,
    order: held?.order,
    page: url,
    url: form.getAttribute("action"),
    fields: held ? { ...fields, mends: "1" } : fields,
    dealer: fields.dealer || (held?.dealer ?? String(comingSeating().dealer)),
    summary: summaryOf(form, fields),
  });
}

function save(fields) {
  const key = post(entry.form, fields);
  if (!held) drafts.drop();
  const first = outbox.waiting(state().game)[0]?.key === key;
  Object.assign(attention, { awaited: key, held: null });
  clearTimeout(patience);
  patience = setTimeout(() => attention.awaited === key && close(), first ? PATIENCE_MS : 0);
  outbox.send();
}

function showEntry(form, fields, dealer) {
  applySeating(form, comingSeating(dealer));
  for (const [seat, total] of document.querySelectorAll(".total").entries()) {
    form.querySelector(`#row-${seat} .so-far`).textContent = total.textContent;
  }
  history[history.state?.entry ? "replaceState" : "pushState"]({ entry: true, key: held?.key }, "");
  $("#game").hidden = true;
  $("#entry").hidden = false;
  window.scrollTo(0, 0);
  entry.open(form, fields);
}

/** Opens the draft or else a new entry, with `changes` to its fields, and takes a `step` in it. */
function open(changes = {}, step = "") {
  const form = comingForm();
  const fields = { ...(drafts.current() ?? newFields()), ...drafts.place(), ...changes };
  showEntry(form, fields, fields.dealer ?? form.elements.dealer.value);
  drafts.keep({ ...entry.fields, caret: fields.caret });
  if (step) entry.take(step);
  else entry.redraw(true);
}

function openWaiting(key) {
  held = phone.get(key);
  if (!held) return history.replaceState(null, "");
  attention.held = key;
  showEntry(blankForm(), held.editing ?? held.fields, held.dealer ?? held.fields.dealer);
  // Sent again, a refused deal comes back with its reason or its question.
  if (held.refused && !held.editing) entry.save(held.fields.do);
  else entry.redraw(false);
}

function hide() {
  held = null;
  Object.assign(attention, { awaited: null, held: null });
  entry.close();
  $("#entry").hidden = true;
  $("#game").hidden = false;
  draw();
  window.scrollTo(0, 0);
  $("#heading").focus();
}

function close() {
  hide();
  if (history.state?.entry) history.back();
}

function draw() {
  const { game, url } = state();
  // The table's link may have been replaced since these were entered.
  const action = $("#dock").getAttribute("action");
  for (const item of outbox.waiting(game)) {
    if (item.url !== action) outbox.update(item.key, { url: action, page: url, refused: false });
  }
  const items = outbox.waiting(game).filter((i) => i.why || !drafts.written(i.fields.deal_id));
  drawWaiting(items, openWaiting);
  if (items.length) applySeating($("#game"), comingSeating());
  for (const part of document.querySelectorAll("[data-settled-only], [data-while-waiting]")) {
    part.hidden = "settledOnly" in part.dataset === items.length > 0;
  }
  if (entry.form) return;
  const draft = drafts.current();
  const resume = $("[data-resume]");
  if (resume) resume.hidden = !(draft && drafts.isLaborious(draft));
  drawSpare(drafts.spare() && summaryOf(blankForm(), drafts.spare()));
}

function allPassed(command) {
  const form = comingForm();
  fill(form, { ...newFields(), ...drafts.place() });
  const fields = { ...fieldsOf(form), csrf_token: state().token, do: command };
  attention.awaited = post(form, fields);
  outbox.send();
  const offline = document.body.classList.contains("offline");
  clearTimeout(patience);
  patience = setTimeout(() => entry.form || hide(), offline ? 0 : PATIENCE_MS);
}

/** Returns whether that is all. Otherwise its form goes on to end the deal being played. */
function cancel(forGood) {
  const local = held !== null || unwritten().length || document.body.classList.contains("offline");
  const fields = entry.form ? entry.fields : (drafts.current() ?? fieldsOf(comingForm()));
  if (held) outbox.drop(held);
  if (!forGood && (fields.details || drafts.isLaborious(fields))) drafts.setAside(fields);
  else if (!held) drafts.drop();
  if (local) close();
  else history.replaceState(null, "");
  return local;
}

function useSpare() {
  const { shared } = fieldsOf(comingForm());
  const fresh = { deal_id: drafts.newId(), shared, dealer: "", view: "counts", from_board: "" };
  open({ ...drafts.spare(), ...drafts.place(), ...fresh });
  drafts.dropSpare();
}

function onClick(event) {
  const control = event.target.closest("a, #game button, [data-cancel]");
  if (!control || control.closest("#waiting")) return;
  const { dataset } = control;
  if ("open" in dataset) {
    const taker = dataset.taker && { taker: dataset.taker };
    const from_board = "fromBoard" in dataset ? "1" : "";
    open({ view: "counts", subject: "", from_board, ...taker }, dataset.open);
  } else if (control.id === "redeal") allPassed(control.value);
  else if ("close" in dataset) close();
  else if ("useSpare" in dataset) useSpare();
  else if ("dropSpare" in dataset) {
    drafts.dropSpare();
    draw();
  } else if ("cancel" in dataset) {
    if (!cancel(dataset.cancel)) return;
  } else if (document.body.classList.contains("offline")) {
    // Over plain http, a page that is left now cannot be loaded again.
    $("#trouble").scrollIntoView();
  } else return;
  event.preventDefault();
}

function onAnswer({ detail: { game, saved, unsaved, answer } }) {
  if (game !== state().game) return;
  const { awaited } = attention;
  if (saved.length && !unsaved) {
    drafts.followSent(answer.saved, answer.page.querySelector("#state")?.dataset ?? {});
    show(answer.page);
  }
  if (saved.some(({ key }) => key === awaited)) {
    drafts.dropSpare();
    attention.awaited = null;
    if (answer.chooseAt) {
      history.replaceState(null, "");
      location.assign(answer.chooseAt);
    } else if (entry.busy) close();
  } else if (unsaved?.key === awaited && entry.busy) {
    if (!answer?.form) return close();
    // Refused while still on screen, a new deal simply becomes the draft again.
    Object.assign(attention, { awaited: null, held: held?.key });
    if (!held) outbox.drop(unsaved);
    entry.show(answer);
  }
  draw();
}

function followHistory() {
  const { entry: wasOpen, key } = history.state ?? {};
  if (key) openWaiting(key);
  else if (wasOpen && drafts.current()) open();
  else if (entry.form) hide();
}

export function runGame() {
  entry = new Entry($("#entry"), { token: () => state().token, remember, save });
  // After the entry, it is the totals that should be in sight.
  history.scrollRestoration = "manual";
  document.addEventListener("click", onClick);
  document.addEventListener("outbox", onAnswer);
  document.addEventListener("live:shown", (event) => {
    draw();
    if (entry.form && !entry.busy && !entry.refused && !held) entry.redraw(false);
    if (entry.form || unwritten().length) event.preventDefault();
  });
  window.addEventListener("storage", draw);
  window.addEventListener("popstate", followHistory);
  draw();
  followHistory();
}
