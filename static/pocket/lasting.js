// The phone's lasting storage: the files of the data folder, by name, in IndexedDB.
import { root } from "./files.js";

const STORE = "files";
// Grows with each write, so that a worker never overwrites what another has stored.
const GENERATION = ":generation";
// The keys of the tables that are kept from a server.
const KEPT = ":kept";

export class Outdated extends Error {}

let opened;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function transaction(mode) {
  if (!opened) {
    const request = indexedDB.open(`pocket ${root}`);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    opened = result(request);
  }
  try {
    return (await opened).transaction(STORE, mode, { durability: "strict" });
  } catch (error) {
    // The browser may close a connection, and then the next attempt needs a new one.
    opened = null;
    throw error;
  }
}

export async function load() {
  const store = (await transaction("readonly")).objectStore(STORE);
  const [names, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
  const all = Object.fromEntries(names.map((name, index) => [name, values[index]]));
  const { [GENERATION]: generation = 0, [KEPT]: _kept, ...files } = all;
  return { generation, files };
}

export async function keptKeys() {
  return (await result((await transaction("readonly")).objectStore(STORE).get(KEPT))) ?? [];
}

/** Resolves once all of it is on disk. Otherwise none of it is. */
export async function store(files, kept, generation) {
  const writing = await transaction("readwrite");
  const ended = new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error ?? new Outdated());
  });
  const shelf = writing.objectStore(STORE);
  shelf.get(GENERATION).onsuccess = ({ target }) => {
    if ((target.result ?? 0) !== generation) return writing.abort();
    const all = { ...files, [KEPT]: kept, [GENERATION]: generation + 1 };
    for (const [name, value] of Object.entries(all)) shelf.put(value, name);
  };
  await ended;
}
