// What this phone has begun and not saved: the draft of the coming deal, and a spare one that was
// cancelled or that the game has moved past. A spare is offered, but never opens by itself.
import * as outbox from "./outbox.js";
import { phone } from "./shelf.js";

export const state = () => document.getElementById("state").dataset;

export const written = (id) => document.querySelector(`[data-deal="${CSS.escape(id)}"]`) !== null;

export const unwritten = () =>
  outbox.waiting(state().game).filter(({ fields }) => !written(fields.deal_id));

const key = (kind) => `${kind}:${state().game}`;

/** How far the game is, as this phone knows it. */
function moment() {
  const waiting = unwritten();
  return {
    dealt: Number(state().dealt) + waiting.length,
    last: waiting.pop()?.fields.deal_id ?? state().last,
  };
}

const movedPast = ({ begun }, now = moment()) =>
  !begun || (begun.last !== now.last && begun.dealt <= now.dealt);

/** Whether it holds anything that the deal being played did not. */
export const isLaborious = (draft) =>
  /"(played|piles|hands)"/.test(draft.details ?? "") ||
  Object.keys(draft).some((name) => name.startsWith("points-") && draft[name]);

export const spare = () => phone.get(key("spare"));

export const dropSpare = () => phone.remove(key("spare"));

export const drop = () => phone.remove(key("draft"));

export function setAside(draft) {
  phone.put(key("spare"), draft);
  drop();
}

export function current() {
  const draft = phone.get(key("draft"));
  if (!draft) return null;
  // A penalty after a revoke takes the draft's place, under its id.
  if (!written(draft.deal_id) && !movedPast(draft)) return draft;
  if (!written(draft.deal_id) && isLaborious(draft)) setAside(draft);
  drop();
  return null;
}

/** A draft stays with the moment at which it was begun, until it has seen the game as it is now. */
export function keep(draft) {
  const caughtUp = draft.revision === state().revision;
  const before = phone.get(key("draft"));
  phone.put(key("draft"), { ...draft, begun: caughtUp || !before ? moment() : before.begun });
}

/** Once sent, the deal that the draft follows may be known by another phone's id for it. */
export function followSent(ids, { dealt, last }) {
  const draft = phone.get(key("draft"));
  if (ids.includes(draft?.begun?.last) && draft.begun.dealt === Number(dealt)) {
    phone.put(key("draft"), { ...draft, begun: { ...draft.begun, last } });
  }
}

/** The fields that put an entry at the end of the game as this phone knows it. */
export function place() {
  const last = unwritten().pop();
  return { revision: state().revision, follows: last?.fields.deal_id ?? "" };
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}
