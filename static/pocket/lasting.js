// The phone's lasting storage: the files of the data folder, by name, in IndexedDB.
import { root } from "./files.js";

export const DATABASE = "scorekeeper.db";
const STORE = "files";
// Grows with each write, so that a worker never overwrites what another has stored.
const GENERATION = ":generation";
// The keys of the tables that are kept from a server.
const KEPT = ":kept";

/** Messenger's, Facebook's or another app's own browser. It has its own storage, and no downloads. */
export const inChat = /; wv\)|FB_IAB|FBAN/.test(navigator.userAgent);

/** How safe the stored games are. See templates/parts/in_phone.html. */
export async function safety() {
  if (inChat) return "chat";
  return (await navigator.storage?.persisted?.().catch(() => false)) ? "lasting" : "fleeting";
}

export class Outdated extends Error {}

let opened;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open(`pocket ${root}`);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return result(request);
}

export const isFull = (error) => error?.name === "QuotaExceededError";

/** iOS closes connections in the background, so work that fails is tried again on a new one. */
async function withStore(mode, work) {
  const attempt = async () => {
    opened ??= open();
    return work(
      (await opened).transaction(STORE, mode, { durability: "strict" }).objectStore(STORE),
    );
  };
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Outdated || isFull(error)) throw error;
    opened?.then((connection) => connection.close()).catch(() => null);
    opened = null;
    return attempt();
  }
}

export const load = () =>
  withStore("readonly", async (store) => {
    const [names, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
    const all = Object.fromEntries(names.map((name, index) => [name, values[index]]));
    const { [GENERATION]: generation = 0, [KEPT]: _kept, ...files } = all;
    return { generation, files };
  });

const read = (name) => withStore("readonly", (store) => result(store.get(name)));

export const keptKeys = async () => (await read(KEPT)) ?? [];

/** The database as a file that a server can restore, or undefined if none is stored. */
export async function databaseFile() {
  const bytes = await read(DATABASE).catch(() => undefined);
  return bytes && new File([bytes], "terc-backup.db", { type: "application/octet-stream" });
}

/** Resolves once all of it is on disk. Otherwise none of it is. */
export const store = (files, kept, generation) =>
  withStore("readwrite", (objects) => {
    const { transaction } = objects;
    objects.get(GENERATION).onsuccess = ({ target }) => {
      if ((target.result ?? 0) !== generation) return transaction.abort();
      const all = { ...files, [KEPT]: kept, [GENERATION]: generation + 1 };
      for (const [name, value] of Object.entries(all)) objects.put(value, name);
    };
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Outdated());
    });
  });
