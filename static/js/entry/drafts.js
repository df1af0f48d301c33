// Unsaved entries on this client: the draft of the next deal, and one abandoned draft that was
// cancelled or outdated by a newer deal. That one is offered, but never opens by itself.
import * as outbox from "../sync/outbox.js";
import { local } from "../sync/storage.js";
import { namesIn, reseated } from "./players.js";

export const state = () => document.getElementById("state").dataset;

export const seats = () => document.querySelector("#dock [name=seats]").value;

export const written = (id) => document.querySelector(`[data-deal="${CSS.escape(id)}"]`) !== null;

export const unwritten = () =>
  outbox.waiting(state().game).filter(({ fields }) => !written(fields.deal_id));

const draftKey = () => `draft:${state().game}`;
// Released versions stored it under this name.
const abandonedKey = () => `spare:${state().game}`;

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
  for (const kind of ["draft", "spare"]) {
    const draft = local.get(`${kind}:${earlier}`);
    const names = namesIn(draft?.seats);
    // The number may have gone to other people's game since.
    const isOurs = !names.length || namesIn(seats()).some((name) => names.includes(name));
    if (!draft || !isOurs) continue;
    // A page of a released version may have gone on with it under the new name.
    if (!local.get(`${kind}:${game}`)) local.put(`${kind}:${game}`, draft);
    local.remove(`${kind}:${earlier}`);
  }
}

/** How far the game is, counting the deals in the outbox. */
function progress() {
  const waiting = unwritten();
  return {
    dealt: Number(state().dealt) + waiting.length,
    last: waiting.pop()?.fields.deal_id ?? state().last,
  };
}

const isOutdated = ({ begun }, now = progress()) =>
  !begun || (begun.last !== now.last && begun.dealt <= now.dealt);

/** Whether it has counts or cards, which are not shared with the server until Save. */
export const hasOwnInput = (draft) =>
  /"(played|piles|hands)"/.test(draft.details ?? "") ||
  Object.keys(draft).some((name) => name.startsWith("points-") && draft[name]);

export const abandoned = () => reseated(local.get(abandonedKey()), seats());

export const removeAbandoned = () => local.remove(abandonedKey());

export const remove = () => local.remove(draftKey());

export function abandon(draft) {
  local.put(abandonedKey(), draft);
  remove();
}

export function current() {
  const draft = reseated(local.get(draftKey()), seats());
  if (!draft) return null;
  // A penalty after a revoke takes the draft's place, under its id.
  if (!written(draft.deal_id) && !isOutdated(draft)) return draft;
  if (!written(draft.deal_id) && hasOwnInput(draft)) abandon(draft);
  remove();
  return null;
}

/** `begun` records the game's progress. It moves on only when the draft has the latest revision. */
export function store(draft) {
  const caughtUp = draft.revision === state().revision;
  const before = local.get(draftKey());
  local.put(draftKey(), { ...draft, begun: caughtUp || !before ? progress() : before.begun });
}

/** If another client had saved the deal before the draft too, the server keeps that one's id. */
export function adoptServerId(ids, { dealt, last }) {
  const draft = local.get(draftKey());
  if (ids.includes(draft?.begun?.last) && draft.begun.dealt === Number(dealt)) {
    local.put(draftKey(), { ...draft, begun: { ...draft.begun, last } });
  }
}

/** The fields that put an entry at the end of the game, after the deals in the outbox. */
export function position() {
  const last = unwritten().pop();
  return { revision: state().revision, follows: last?.fields.deal_id ?? "" };
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}
