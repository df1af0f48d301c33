// The scorer's side of a game's page: keeps the entry in step with the game, and hands it to the outbox.
import { fieldsOf, fill } from "../page/forms.js";
import { showParts } from "../page/update.js";
import { postponePoll, showPage } from "../sync/live.js";
import * as outbox from "../sync/outbox.js";
import { onScreen } from "../sync/outbox.js";
import { local, session } from "../sync/storage.js";
import { drawWaiting, summaryOf } from "../sync/waiting.js";
import * as drafts from "./drafts.js";
import { comingSeating, state, unwritten } from "./drafts.js";
import { Entry } from "./entry.js";

// How long Save waits for the server before the deal is shown as waiting.
const SAVE_WAIT_MS = 1500;

const $ = (selector) => document.querySelector(selector);
const isOffline = () => document.body.classList.contains("offline");

let entry;
// As the server last drew them: the form with the deal being played, and one without.
let forms;
// The id of the deal after which the draft was begun.
let after;
// The outbox item that is open in the entry, or null while the draft is.
let editedItem = null;
let saveTimer;
let goingBack = false;

function keepForms(page) {
  const coming = page.querySelector("form.entry");
  const blank = page.querySelector("#blank-entry")?.content.querySelector("form");
  if (coming) forms = { coming, blank: blank ?? coming };
}

/** Opens a stored draft, or else begins the coming deal as far as the table has settled it. */
function open(draft = null) {
  const { after: _after, begun: _begun, ...fields } = draft ?? {};
  const mode = unwritten().pop()?.fields.mode;
  const fresh = { deal_id: drafts.newId(), ...(mode && { mode }) };
  [editedItem, after] = [null, drafts.lastDealt()];
  Object.assign(onScreen, { saving: null, editing: null });
  const form = unwritten().length ? forms.blank : forms.coming;
  entry.open(form, { ...fresh, ...fields, ...drafts.position() });
  if (draft) entry.send("show");
}

function openWaiting(key) {
  editedItem = local.get(key);
  if (!editedItem) return;
  onScreen.editing = key;
  const { fields, editing, refused, dealer } = editedItem;
  // The server does not have the deals before it, and so must be told the dealer.
  const view = fields.taker ? "counts" : "more";
  entry.open(forms.blank, { ...fields, ...(dealer && { dealer }), view, ...editing, mends: "1" });
  // Sent again, a refused deal comes back with its reason or its question.
  if (refused && !editing) entry.save(fields.do);
  else entry.send("look");
}

/** After a change in the game or in the outbox. */
function follow() {
  if (editedItem) return;
  const draft = { ...entry.draft, after };
  if (!drafts.isBegun(draft)) {
    if (!entry.awaitsAnswer) open();
    return;
  }
  // Another tab had the same draft open, and has saved it.
  if (drafts.written(draft.deal_id) && !entry.busy) return open();
  const isOutdated = drafts.isOutdated(draft);
  if (isOutdated && (entry.view === "board" || !drafts.hasOwnInput(draft))) {
    if (drafts.hasOwnInput(draft)) drafts.abandon(draft);
    return open();
  }
  // A deal that is being counted stays as it was begun. Saving it brings the two together.
  if (!isOutdated) {
    after = drafts.lastDealt();
    fill(entry.form, drafts.position());
    changed();
  }
  const drawn = fieldsOf(forms.coming);
  const isBehind = ["revision", "shared", "seats"].some((name) => drawn[name] !== draft[name]);
  // Behind waiting deals, it could not be shown to the table until now.
  if (!entry.refused && (isBehind || draft.follows)) entry.send(draft.follows ? "show" : "look");
}

function changed() {
  if (entry.busy) return;
  if (editedItem && entry.view === "board") return open(drafts.current());
  if (editedItem) outbox.update(editedItem.key, { editing: entry.draft });
  else drafts.store({ ...entry.draft, after });
  keepHistory();
}

/** Every screen but the board is one step in the browser's history, so Back leads to the board. */
function keepHistory() {
  const [isAway, wasAway] = [entry.view !== "board", Boolean(history.state?.entry)];
  if (goingBack || isAway === wasAway) return;
  goingBack = wasAway;
  if (isAway) history.pushState({ entry: true }, "");
  else history.back();
}

function onPopState() {
  const wasOurs = goingBack;
  goingBack = false;
  if (wasOurs || history.state?.entry) keepHistory();
  else if (entry.busy) close();
  else if (entry.view !== "board") entry.turnTo("board");
  // A deal that was written while it was counted here must not pass for the coming one.
  if (entry.view === "board" && !entry.busy && drafts.isOutdated({ after })) {
    follow();
    drawOutbox();
  }
}

function save(fields) {
  const { game, url } = state();
  const key = outbox.add({
    game,
    order: editedItem?.order,
    page: url,
    url: entry.form.getAttribute("action"),
    fields,
    dealer: fields.dealer || comingSeating().dealer,
    summary: summaryOf(entry.form, fields),
  });
  if (!editedItem) drafts.remove();
  const button = [...entry.form.elements.do].find((b) => b.value === fields.do && b.offsetParent);
  button?.classList.add("pending");
  document.addEventListener("outbox", () => button?.classList.remove("pending"), { once: true });
  const isFirst = outbox.waiting(game)[0]?.key === key;
  Object.assign(onScreen, { saving: key, editing: null });
  clearTimeout(saveTimer);
  const giveUp = () => onScreen.saving === key && close();
  saveTimer = setTimeout(giveUp, isFirst && !isOffline() ? SAVE_WAIT_MS : 0);
  outbox.send();
  postponePoll();
}

/** Back to the board, once the entry has gone to the outbox. */
function close() {
  for (const button of document.querySelectorAll(".pending")) button.classList.remove("pending");
  open(editedItem && drafts.current());
  drawOutbox();
}

/** What the server could not know when it drew the page: how the waiting deals move the game on. */
function drawPlace() {
  const earlier = unwritten().filter(({ order }) => !editedItem || order < editedItem.order);
  const number = Number(state().dealt) + earlier.length + 1;
  for (const part of document.querySelectorAll("[data-deal-of]")) {
    const { dealOf, past } = part.dataset;
    const isPast = part.classList.toggle("past", number > Number(state().mostDeals));
    const words = isPast ? past : dealOf.replace("#", number);
    if (part.textContent !== words) part.textContent = words;
  }
  showParts(document, "[data-settled-only]", () => !unwritten().length);
  if (!unwritten().length) return;
  const { dealer, forehand, out, order } = comingSeating(entry.fields.dealer);
  showParts(document, "[data-if-dealer]", (part) => part.ifDealer === dealer);
  showParts(document, "[data-if-forehand]", (part) => part.ifForehand === forehand);
  showParts(document, "[data-unless-out]", (part) => part.unlessOut !== out);
  $(".columns").dataset.order = order.join(" ");
}

function drawOutbox() {
  const { game, url } = state();
  // The table's link may have been replaced since these were entered.
  const action = forms.coming.getAttribute("action");
  for (const item of outbox.waiting(game)) {
    if (item.url !== action) outbox.update(item.key, { url: action, page: url, refused: false });
  }
  const items = outbox.waiting(game).filter((i) => i.why || !drafts.written(i.fields.deal_id));
  drawWaiting(items, openWaiting);
  const abandoned = drafts.abandoned();
  $(".abandoned").hidden = !abandoned;
  if (abandoned) $(".abandoned [data-summary]").textContent = summaryOf(entry.form, abandoned);
}

/** Returns whether that is all. Otherwise the form must be sent, to cancel it on the server too. */
function cancel(button) {
  const { fields } = entry;
  const isOnlyHere = Boolean(editedItem || unwritten().length || isOffline());
  if (editedItem) outbox.remove(editedItem);
  const isWorthKeeping = fields.steps.includes(",") || drafts.hasOwnInput(fields);
  if (isWorthKeeping && button.dataset.cancel !== "for good") drafts.abandon(fields);
  else if (!editedItem) drafts.remove();
  if (isOnlyHere) close();
  else history.replaceState(null, "");
  return isOnlyHere;
}

function useAbandoned() {
  const draft = drafts.abandoned();
  const { shared } = fieldsOf(forms.coming);
  const view = drafts.hasOwnInput(draft) ? "counts" : "board";
  open({ ...draft, deal_id: drafts.newId(), shared, mends: "", view });
}

function onClick(event) {
  const control = event.target.closest("a, [formaction], #redo, .abandoned button");
  if (!control) return;
  const { dataset } = control;
  if ("cancel" in dataset) {
    if (!cancel(control)) return;
  } else if (control.matches(".abandoned button")) {
    if ("useAbandoned" in dataset) useAbandoned();
    drafts.removeAbandoned();
    drawOutbox();
  } else if (isOffline()) {
    // Over plain http, a page that is left now cannot be loaded again.
    $("#trouble").scrollIntoView();
  } else {
    if (control.matches("#undo, #redo")) session.put("undone", true);
    return;
  }
  event.preventDefault();
}

function onAnswer({ detail: { game, saved, unsaved, answer } }) {
  if (game !== state().game) return;
  const { saving } = onScreen;
  if (saved.length && !unsaved) showPage(answer.page);
  if (saved.some(({ key }) => key === saving)) {
    drafts.removeAbandoned();
    if (!answer.chooseAt) return close();
    history.replaceState(null, "");
    location.assign(answer.chooseAt);
  } else if (unsaved && unsaved.key === saving) {
    if (!answer?.form) return close();
    // Refused while still on screen, a new deal simply becomes the draft again.
    Object.assign(onScreen, { saving: null, editing: editedItem?.key });
    if (!editedItem) outbox.remove(unsaved);
    entry.show(answer);
  }
  drawOutbox();
}

function onPage(event) {
  keepForms(event.detail);
  // The answer to its Save draws all the rest.
  if (entry.busy) return event.preventDefault();
  drafts.adoptEarlier();
  follow();
  drawPlace();
  drawOutbox();
  const isInUse = entry.view !== "board" || drafts.hasOwnInput(entry.fields);
  if (isInUse || unwritten().length) event.preventDefault();
}

/** Undo and Redo load the page anew. The focus returns to them, and the result is read out. */
function refocusAfterUndo() {
  if (!session.get("undone")) return;
  session.remove("undone");
  const button = $("#redo") ?? $("#undo");
  button?.setAttribute("aria-describedby", "undone");
  button?.focus({ preventScroll: true });
}

export function runGame() {
  drafts.adoptEarlier();
  keepForms(document.body.cloneNode(true));
  const behind = () => (isOffline() ? entry.form.dataset.offline : state().behind);
  entry = new Entry($("#screen"), {
    token: () => state().token,
    hindrance: () => !editedItem && unwritten().length > 0 && behind(),
    drawn: drawPlace,
    changed,
    save,
  });
  // After the entry, it is the totals that should be in sight.
  history.scrollRestoration = "manual";
  document.addEventListener("click", onClick);
  document.addEventListener("outbox", onAnswer);
  document.addEventListener("live:shown", onPage);
  window.addEventListener("storage", drawOutbox);
  window.addEventListener("popstate", onPopState);
  open(drafts.current());
  drawOutbox();
  refocusAfterUndo();
}
