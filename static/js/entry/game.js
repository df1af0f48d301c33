// The scorer's side of a game's page: opening and closing the entry, and handing it to the outbox.
import { fieldsOf, fill } from "../page/forms.js";
import { morphRegions } from "../page/update.js";
import { postponePoll, showPage } from "../sync/live.js";
import * as outbox from "../sync/outbox.js";
import { onScreen } from "../sync/outbox.js";
import { parse } from "../sync/request.js";
import { local, session } from "../sync/storage.js";
import { drawWaiting, summaryOf } from "../sync/waiting.js";
import * as drafts from "./drafts.js";
import { state, unwritten } from "./drafts.js";
import { Entry } from "./entry.js";
import { reseated } from "./players.js";
import { applySeating, comingSeating, dealerOf } from "./seating.js";

// How long Save waits for the server before the deal is shown as waiting.
const SAVE_WAIT_MS = 1500;

const $ = (selector) => document.querySelector(selector);
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const formIn = (template) => template.content.querySelector("form").cloneNode(true);
const blankForm = () => formIn($("#blank-entry"));
const comingForm = () => formIn((!unwritten().length && $("#playing-entry")) || $("#blank-entry"));

let entry;
// The outbox item that is open in the entry, or null while the draft is.
let editedItem = null;
let saveTimer;

function newFields() {
  const last = unwritten().pop();
  return { deal_id: drafts.newId(), ...(last && { mode: last.fields.mode }) };
}

function remember(draft) {
  if (editedItem) outbox.update(editedItem.key, { editing: draft });
  else drafts.store(draft);
}

function addToOutbox(form, fields) {
  const { game, url } = state();
  return outbox.add({
    game,
    order: editedItem?.order,
    page: url,
    url: form.getAttribute("action"),
    fields: editedItem ? { ...fields, mends: "1" } : fields,
    dealer: fields.dealer || (dealerOf(editedItem) ?? String(comingSeating().dealer)),
    summary: summaryOf(form, fields),
  });
}

/** Until the outbox has had its answer, or has given up on it. */
function showPending(button) {
  button?.classList.add("pending");
  document.addEventListener("outbox", () => button?.classList.remove("pending"), { once: true });
}

function save(fields) {
  const key = addToOutbox(entry.form, fields);
  showPending(entry.form.querySelector(`[value="${fields.do}"]:not([hidden])`));
  if (!editedItem) drafts.remove();
  const first = outbox.waiting(state().game)[0]?.key === key;
  Object.assign(onScreen, { saving: key, editing: null });
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => onScreen.saving === key && close(), first ? SAVE_WAIT_MS : 0);
  outbox.send();
  postponePoll();
}

/** Where the number of deals is agreed, says which one comes after those that are `waiting`. */
function numberDeal(root, waiting) {
  const number = Number(state().dealt) + waiting.length + 1;
  for (const part of root.querySelectorAll("[data-deal-of]")) {
    const { dealOf, past } = part.dataset;
    const isPast = part.classList.toggle("past", number > Number(state().mostDeals));
    const words = isPast ? past : dealOf.replace("#", number);
    if (part.textContent !== words) part.textContent = words;
  }
}

function showEntry(form, fields, dealer) {
  const earlier = unwritten().filter(({ order }) => !editedItem || order < editedItem.order);
  numberDeal(form, earlier);
  applySeating(form, comingSeating(dealer));
  history[history.state?.entry ? "replaceState" : "pushState"](
    { entry: true, key: editedItem?.key },
    "",
  );
  $("#game").hidden = true;
  $("#entry").hidden = false;
  window.scrollTo(0, 0);
  entry.open(form, fields);
}

/** Opens the draft or else a new entry, with `changes` to its fields, and takes a `step` in it. */
function open(changes = {}, step = "") {
  const form = comingForm();
  const fields = { ...(drafts.current() ?? newFields()), ...drafts.position(), ...changes };
  showEntry(form, fields, fields.dealer ?? form.elements.dealer.value);
  drafts.store({ ...entry.fields, caret: fields.caret });
  if (step) entry.take(step);
  else entry.redraw(true);
}

function openWaiting(key) {
  editedItem = local.get(key);
  if (!editedItem) return history.replaceState(null, "");
  onScreen.editing = key;
  showEntry(
    blankForm(),
    reseated(editedItem.editing ?? editedItem.fields, drafts.seats()),
    dealerOf(editedItem),
  );
  // Sent again, a refused deal comes back with its reason or its question.
  if (editedItem.refused && !editedItem.editing) entry.save(editedItem.fields.do);
  else entry.redraw(false);
}

function showBoard({ onlyTotals }) {
  $("#entry").hidden = true;
  $("#game").hidden = false;
  $("#game").classList.toggle("only-totals", onlyTotals);
}

/** Most of a Save's time goes on what is below the totals, so that waits until they are painted. */
async function showTotals(html) {
  const [top, rest] = html.split("<!-- below the totals -->");
  if (!rest || !entry.busy || document.hidden) return;
  morphRegions(document, parse(top), "[data-live]");
  showBoard({ onlyTotals: true });
  await painted();
}

function hide() {
  editedItem = null;
  Object.assign(onScreen, { saving: null, editing: null });
  showBoard({ onlyTotals: false });
  entry.close();
  draw();
  window.scrollTo(0, 0);
  $("#heading").focus({ preventScroll: true });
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
  numberDeal($("#game"), unwritten());
  for (const part of document.querySelectorAll("[data-settled-only], [data-while-waiting]")) {
    part.hidden = "settledOnly" in part.dataset === items.length > 0;
  }
  if (entry.form) return;
  const draft = drafts.current();
  const resume = $("[data-resume]");
  if (resume) resume.hidden = !(draft && drafts.hasOwnInput(draft));
  const abandoned = drafts.abandoned();
  $(".abandoned").hidden = !abandoned;
  if (abandoned) $(".abandoned [data-summary]").textContent = summaryOf(blankForm(), abandoned);
}

function allPassed(button) {
  const form = comingForm();
  fill(form, { ...newFields(), ...drafts.position() });
  const fields = { ...fieldsOf(form), csrf_token: state().token, do: button.value };
  onScreen.saving = addToOutbox(form, fields);
  outbox.send();
  const offline = document.body.classList.contains("offline");
  if (!offline) showPending(button);
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => entry.form || hide(), offline ? 0 : SAVE_WAIT_MS);
}

/** Returns false if the form must still be submitted, to cancel the deal on the server too. */
function cancel(forGood) {
  const clientOnly =
    editedItem !== null || unwritten().length || document.body.classList.contains("offline");
  const fields = entry.form ? entry.fields : (drafts.current() ?? fieldsOf(comingForm()));
  if (editedItem) outbox.remove(editedItem);
  if (!forGood && (fields.details || drafts.hasOwnInput(fields))) drafts.abandon(fields);
  else if (!editedItem) drafts.remove();
  if (clientOnly) close();
  else history.replaceState(null, "");
  return clientOnly;
}

function useAbandoned() {
  const { shared } = fieldsOf(comingForm());
  const fresh = { deal_id: drafts.newId(), shared, dealer: "", view: "counts", from_board: "" };
  open({ ...drafts.abandoned(), ...drafts.position(), ...fresh });
  drafts.removeAbandoned();
}

function onClick(event) {
  const control = event.target.closest("a, #game button, [data-cancel]");
  if (!control || control.closest("#waiting")) return;
  const { dataset } = control;
  if ("open" in dataset) {
    const taker = dataset.taker && { taker: dataset.taker };
    const from_board = "fromBoard" in dataset ? "1" : "";
    open({ view: "counts", subject: "", from_board, ...taker }, dataset.open);
  } else if (control.id === "redeal") allPassed(control);
  else if ("close" in dataset) close();
  else if ("useAbandoned" in dataset) useAbandoned();
  else if ("dropAbandoned" in dataset) {
    drafts.removeAbandoned();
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
  const { saving } = onScreen;
  if (saved.length && !unsaved) {
    drafts.adoptServerId(answer.saved, answer.page.querySelector("#state")?.dataset ?? {});
    showPage(answer.page);
  }
  if (saved.some(({ key }) => key === saving)) {
    drafts.removeAbandoned();
    onScreen.saving = null;
    if (answer.chooseAt) {
      history.replaceState(null, "");
      location.assign(answer.chooseAt);
    } else if (entry.busy) close();
  } else if (unsaved?.key === saving && entry.busy) {
    if (!answer?.form) return close();
    // Refused while still on screen, a new deal simply becomes the draft again.
    Object.assign(onScreen, { saving: null, editing: editedItem?.key });
    if (!editedItem) outbox.remove(unsaved);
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

/** Undo and Redo load the page anew. The focus returns to them, and the result is read out. */
function keepFocusOnUndo() {
  $("#last").addEventListener("submit", ({ submitter }) => session.put("focus", submitter?.id));
  const id = session.get("focus");
  if (!id) return;
  session.remove("focus");
  const button = $(`#${id}`) ?? $("#last button") ?? $("#heading");
  button.setAttribute("aria-describedby", "last");
  button.focus({ preventScroll: true });
}

export function runGame() {
  drafts.adoptEarlier();
  entry = new Entry($("#entry"), { token: () => state().token, remember, save });
  onScreen.showTotals = showTotals;
  // After the entry, it is the totals that should be in sight.
  history.scrollRestoration = "manual";
  document.addEventListener("click", onClick);
  document.addEventListener("outbox", onAnswer);
  document.addEventListener("live:shown", (event) => {
    drafts.adoptEarlier();
    draw();
    if (entry.form && !entry.busy && !entry.refused && !editedItem) entry.redraw(false);
    if (entry.form || unwritten().length) event.preventDefault();
  });
  window.addEventListener("storage", draw);
  window.addEventListener("popstate", followHistory);
  draw();
  followHistory();
  keepFocusOnUndo();
  // The way back from the rules page.
  if (location.hash === "#resume") {
    history.replaceState(null, "", location.pathname);
    if (drafts.current()) open();
  }
}
