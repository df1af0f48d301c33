// Unsaved entries on this client: the draft of the coming deal, and one abandoned draft that was
// cancelled or outdated by a newer deal. That one is offered, but never opens by itself.
import * as outbox from "../sync/outbox.js";
import { local } from "../sync/storage.js";

export const state = () => document.getElementById("state").dataset;

export const written = (id) => document.querySelector(`[data-deal="${CSS.escape(id)}"]`) !== null;

export const unwritten = () =>
  outbox.waiting(state().game).filter(({ fields }) => !written(fields.deal_id));

/** The id of the deal that the coming one comes after. It may still be in the outbox. */
export const lastDealt = () => unwritten().pop()?.fields.deal_id ?? state().last;

const draftKey = () => `draft:${state().game}`;
// Released versions stored it under this name.
const abandonedKey = () => `spare:${state().game}`;

const namesIn = (seats) => Object.values(JSON.parse(seats || "[]"));

/** Drafts and waiting deals may be stored under the game's number, as released versions did it,
 * or under a table that has since been joined to this one. */
export function adoptEarlier() {
  const { numbered, formerly = "" } = state();
  for (const earlier of [numbered, ...formerly.split(" ")]) if (earlier) adopt(earlier);
}

function adopt(earlier) {
  const { game } = state();
  for (const item of outbox.waiting(earlier)) {
    outbox.add({ ...item, game });
    local.remove(item.key);
  }
  const players = namesIn(document.querySelector(".entry [name=seats]").value);
  for (const kind of ["draft", "spare"]) {
    const draft = local.get(`${kind}:${earlier}`);
    const names = namesIn(draft?.seats);
    // The number may have gone to other people's game since.
    if (!draft || (names.length && !players.some((name) => names.includes(name)))) continue;
    if (!local.get(`${kind}:${game}`)) local.put(`${kind}:${game}`, draft);
    local.remove(`${kind}:${earlier}`);
  }
}

/** Whether the game has ended, or another deal has taken its place. It outlasts an Undo. */
export function isOutdated(draft) {
  if ("ended" in state()) return true;
  // Released versions stored it as `begun.last`, and the first one not at all.
  const after = draft.after ?? draft.begun?.last ?? "";
  const stands = written(after) || unwritten().some(({ fields }) => fields.deal_id === after);
  return after !== lastDealt() && (after === "" || stands);
}

/** Whether it has counts or cards, which are not shared with the server until Save. */
export const hasOwnInput = (draft) =>
  /(^|,)(play|pile|hand) |"(played|piles|hands)"/.test(draft.details ?? draft.steps ?? "") ||
  Object.keys(draft).some((name) => name.startsWith("points-") && draft[name]);

export const isBegun = (draft) =>
  Boolean(draft.steps || draft.taker || draft.dealer || draft.note) ||
  draft.view !== "board" ||
  hasOwnInput(draft);

export const abandoned = () => local.get(abandonedKey());

export const removeAbandoned = () => local.remove(abandonedKey());

export const remove = () => local.remove(draftKey());

export const store = (draft) => (isBegun(draft) ? local.put(draftKey(), draft) : remove());

export function abandon(draft) {
  local.put(abandonedKey(), draft);
  remove();
}

export function current() {
  const draft = local.get(draftKey());
  // A penalty after a revoke takes the draft's place, under its id.
  if (draft && !written(draft.deal_id)) {
    if (!isOutdated(draft)) return draft;
    if (hasOwnInput(draft)) abandon(draft);
  }
  remove();
  return null;
}

/** The fields that put an entry at the end of the game, after the deals in the outbox. */
export function position() {
  return { revision: state().revision, follows: unwritten().pop()?.fields.deal_id ?? "" };
}

/** Of those that the server sent: the one with this `dealer`, or else the one after the outbox. */
export function comingSeating(dealer) {
  const seatings = JSON.parse(state().seatings);
  const indexOf = (person) => seatings.findIndex((each) => each.dealer === person);
  const next = (indexOf(unwritten().pop()?.dealer) + 1) % seatings.length;
  return seatings[indexOf(dealer)] ?? seatings[next];
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}
