// Every new deal is stored on the client first, and is removed only once the server has it.
// Each has a key of its own, so that two tabs never overwrite each other's.
import { request } from "./request.js";
import { local } from "./storage.js";

const PREFIX = "outbox:";
const RETRY_MS = 2000;

let sending = false;
let sendAgain = false;
// Keys of the deal that is open for correction, which is not sent meanwhile, and of the deal
// whose Save the user is waiting for.
export const onScreen = { editing: null, saving: null };

/** The deals that the server does not have yet, oldest first, in games whose ids have this prefix. */
export const allWaiting = (gamePrefix = "") =>
  local
    .keys(PREFIX + gamePrefix)
    .map((key) => local.get(key))
    .filter(Boolean);

export const waiting = (game) => allWaiting(`${game}:`);

export function update(key, changes) {
  const item = local.get(key);
  if (item) local.put(key, { ...item, ...changes });
}

/** Adds a deal at the end of its game's queue, or with an `order` puts it back in its place. */
export function add(item) {
  const last = waiting(item.game).pop();
  const order = item.order ?? Math.max(Date.now(), (last?.order ?? 0) + 1);
  const key = `${PREFIX}${item.game}:${order}`;
  local.put(key, { ...item, key, order });
  return key;
}

/** Withdraws a deal. The next one follows whatever this one followed. */
export function remove(item) {
  local.remove(item.key);
  for (const { key, fields } of waiting(item.game)) {
    if (fields.follows === item.fields.deal_id) {
      update(key, { fields: { ...fields, follows: item.fields.follows } });
    }
  }
}

/** Sends a game's deals in one request, so that the server can compare them with others' deals. */
async function sendGame(game) {
  const all = waiting(game);
  const stop = all.findIndex(({ key, refused }) => refused || key === onScreen.editing);
  const items = stop < 0 ? all : all.slice(0, stop);
  if (!items.length) return;
  const entries = items.map(({ key, order, fields }) => ({
    ...fields,
    waited: key === onScreen.saving ? "" : Math.max(Math.round((Date.now() - order) / 1000), 0),
  }));
  const last = items.at(-1);
  const answer = await request(last.url, {
    fields: { csrf_token: last.fields.csrf_token, waiting: JSON.stringify(entries) },
  });
  // A deal that was corrected during the request stays in the outbox, to be sent again.
  const unchanged = ({ key, fields }) =>
    JSON.stringify(local.get(key)?.fields) === JSON.stringify(fields);
  const isSaved = ({ fields }) => answer?.saved.includes(fields.deal_id);
  const saved = items.filter((item) => isSaved(item) && unchanged(item));
  const unsaved = items.find((item) => !isSaved(item));
  for (const { key } of saved) local.remove(key);
  // After a server error the deal is retried. After a refusal the user must correct it.
  if (answer && unsaved && unchanged(unsaved)) {
    update(unsaved.key, { why: answer.reason, refused: answer.status < 500 });
  }
  document.dispatchEvent(new CustomEvent("outbox", { detail: { game, saved, unsaved, answer } }));
}

export async function send() {
  sendAgain = sending;
  if (sending) return;
  sending = true;
  try {
    await Promise.all([...new Set(allWaiting().map(({ game }) => game))].map(sendGame));
  } finally {
    sending = false;
  }
  if (sendAgain) send();
}

export function startSending() {
  // The reason for a refusal may have gone, with a change in the game or a new version.
  for (const { key, refused } of allWaiting()) if (refused) update(key, { refused: false });
  window.addEventListener("online", send);
  setInterval(send, RETRY_MS);
  send();
}
