// Keeping a server's table on this phone: the phone works on its own copy, and the two copies are
// merged whenever the server answers.
import { root } from "./files.js";

const PATIENCE_MS = 10000;

const running = new Map();

async function exchange(python, key) {
  const request = await python.run((phone) => phone.sync_request(key));
  const response = await fetch(`${root}api/tables/${key}/sync`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: request,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  // A hotel's login page is no answer from us.
  const ours = response?.headers.get("Content-Type") === "application/json";
  const answer = ours && response.ok && (await response.text().catch(() => null));
  await python.run((phone) =>
    answer
      ? phone.apply_answer(key, request, answer)
      : phone.note_failure(key, ours ? response.status : 0),
  );
  return Boolean(answer);
}

/** Resolves to whether the server answered. With `anew`, one that is under way will not do. */
export function sync(python, key, anew = false) {
  const earlier = running.get(key);
  if (earlier && (earlier.waiting || !anew)) return earlier.done;
  const turn = { waiting: Boolean(earlier) };
  turn.done = (async () => {
    await earlier?.done;
    turn.waiting = false;
    const answered = await exchange(python, key).catch(() => false);
    if (running.get(key) === turn) running.delete(key);
    return answered;
  })();
  running.set(key, turn);
  return turn.done;
}
