// Every new deal is stored on the phone first, and leaves it only once the server has it.
// Each has a key of its own, so that two tabs never overwrite each other's.
import { ask } from "./request.js";
import { phone } from "./shelf.js";

const PREFIX = "outbox:";
const RETRY_MS = 2000;

let sending = false;
let askedMeanwhile = false;
// The key of a deal that is open for correction, and the one whose Save is being watched.
export const attention = { held: null, awaited: null };

const tell = (detail) => document.dispatchEvent(new CustomEvent("outbox", { detail }));

/** The deals that the server does not have yet, oldest first, of games whose names begin so. */
export const everyWaiting = (start = "") =>
  phone
    .keys(PREFIX + start)
    .map((key) => phone.get(key))
    .filter(Boolean);

export const waiting = (game) => everyWaiting(`${game}:`);

export function update(key, changes) {
  const item = phone.get(key);
  if (item) phone.put(key, { ...item, ...changes });
}

/** Adds a deal at the end of its game's queue, or with an `order` puts it back in its place. */
export function post(item) {
  const last = waiting(item.game).pop();
  const order = item.order ?? Math.max(Date.now(), (last?.order ?? 0) + 1);
  const key = `${PREFIX}${item.game}:${order}`;
  phone.put(key, { ...item, key, order });
  return key;
}

/** Withdraws a deal. The next one follows whatever this one followed. */
export function drop(item) {
  phone.remove(item.key);
  for (const { key, fields } of waiting(item.game)) {
    if (fields.follows === item.fields.deal_id) {
      update(key, { fields: { ...fields, follows: item.fields.follows } });
    }
  }
}

/** They go together, so that the server can compare the whole list with what others wrote. */
async function sendGame(game) {
  const all = waiting(game);
  const stop = all.findIndex(({ key, refused }) => refused || key === attention.held);
  const items = stop < 0 ? all : all.slice(0, stop);
  if (!items.length) return;
  const entries = items.map(({ key, order, fields }) => ({
    ...fields,
    waited: key === attention.awaited ? "" : Math.max(Math.round((Date.now() - order) / 1000), 0),
  }));
  const { url, fields } = items[items.length - 1];
  const answer = await ask(url, {
    fields: { csrf_token: fields.csrf_token, waiting: JSON.stringify(entries) },
  });
  // One that was corrected while on its way stays, for the correction has yet to go.
  const same = ({ key, fields }) =>
    JSON.stringify(phone.get(key)?.fields) === JSON.stringify(fields);
  const isSaved = ({ fields }) => answer?.saved.includes(fields.deal_id);
  const saved = items.filter((item) => isSaved(item) && same(item));
  const unsaved = items.find((item) => !isSaved(item));
  for (const { key } of saved) phone.remove(key);
  // Trouble on the server passes, so the deal keeps waiting. A refusal needs a person.
  if (answer && unsaved && same(unsaved)) {
    update(unsaved.key, { why: answer.reason, refused: answer.status < 500 });
  }
  tell({ game, saved, unsaved, answer });
}

export async function send() {
  askedMeanwhile = sending;
  if (sending) return;
  sending = true;
  try {
    await Promise.all([...new Set(everyWaiting().map(({ game }) => game))].map(sendGame));
  } finally {
    sending = false;
  }
  if (askedMeanwhile) send();
}

export function keepSending() {
  // The reason for a refusal may have gone, with a change in the game or a new version.
  for (const { key, refused } of everyWaiting()) if (refused) update(key, { refused: false });
  window.addEventListener("online", send);
  setInterval(send, RETRY_MS);
  send();
}
