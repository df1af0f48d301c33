// Every new deal is stored on the phone first, and leaves it only once the server has it.
// Each has a key of its own, so that two tabs never overwrite each other's.
import { ask } from "./request.js";
import { phone } from "./shelf.js";

const PREFIX = "outbox:";
const RETRY_MS = 2000;

let sending = false;
let askedMeanwhile = false;

const tell = (type, detail) =>
  document.dispatchEvent(new CustomEvent(`outbox:${type}`, { detail }));

/** A game's deals that the server does not have yet, oldest first. */
export function waiting(game) {
  return phone
    .keys(`${PREFIX}${game}:`)
    .map((key) => phone.get(key))
    .filter(Boolean);
}

export function update(key, changes) {
  const item = phone.get(key);
  if (item) phone.put(key, { ...item, ...changes });
}

/** Adds a deal at the end of its game's queue, or with an `order` puts it back in its place. */
export function post(item) {
  const last = waiting(item.game).at(-1);
  const order = item.order ?? Math.max(Date.now(), (last?.order ?? 0) + 1);
  const key = `${PREFIX}${item.game}:${order}`;
  phone.put(key, { ...item, key, order });
  send();
  return key;
}

/** `standIn` is the deal that the later ones now follow. */
export function drop(item, standIn = item.fields.follows) {
  phone.remove(item.key);
  for (const { key, fields } of waiting(item.game)) {
    if (fields.follows === item.fields.deal_id) {
      update(key, { fields: { ...fields, follows: standIn } });
    }
  }
}

async function sendGame(game) {
  for (let [item] = waiting(game); item && !item.refused; [item] = waiting(game)) {
    const answer = await ask(item.url, { fields: item.fields });
    // It was corrected while on its way, and the correction has yet to go.
    if (
      JSON.stringify(phone.get(item.key)?.fields ?? item.fields) !== JSON.stringify(item.fields)
    ) {
      continue;
    }
    if (answer?.savedAs) {
      drop(item, answer.savedAs);
      tell("saved", { item, answer });
      continue;
    }
    // Trouble on the server passes, so the deal keeps waiting. A refusal needs a person.
    if (answer) update(item.key, { why: answer.reason, refused: answer.status < 500 });
    tell("unsaved", { item, answer });
    return;
  }
}

export async function send() {
  askedMeanwhile = sending;
  if (sending) return;
  sending = true;
  try {
    const games = new Set(phone.keys(PREFIX).map((key) => key.split(":")[1]));
    await Promise.all([...games].map(sendGame));
  } finally {
    sending = false;
  }
  if (askedMeanwhile) send();
}

export function keepSending() {
  window.addEventListener("online", send);
  setInterval(send, RETRY_MS);
  send();
}
