// Python with the app in it. Work is done one piece at a time, and is stored before it counts.
import { cacheOf, installMissing, root } from "./files.js";
import * as lasting from "./lasting.js";

const CODE = "/app";
const DATA = "/data";
const { DATABASE } = lasting;
const START_MS = 90000;

/** Python is not running. `reason` names the sentence that says why. */
export class CannotStart extends Error {
  constructor(reason, cause) {
    super(String(cause).trim().split("\n").pop());
    this.reason = reason;
  }
}

const failAs = (reason) => (error) => {
  throw error instanceof CannotStart ? error : new CannotStart(reason, error);
};

/** `loadPyodide` only logs it if WebAssembly cannot be instantiated, and never settles. */
function settling(load) {
  const { instantiateStreaming } = WebAssembly;
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new Error("Python did not start in time")), START_MS);
    WebAssembly.instantiateStreaming = (...given) => {
      const instantiated = instantiateStreaming(...given);
      instantiated.catch(reject);
      return instantiated;
    };
    load().then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

function unpack({ FS }, buffer) {
  const bytes = new Uint8Array(buffer);
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${CODE}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

async function start(release, loadPyodide) {
  await installMissing(release).catch(failAs("missing"));
  const cache = await cacheOf(release);
  const part = (name) => cache.match(root + release.parts[name]);
  // Pyodide fetches its own files, and a worker's requests do not pass through its cache.
  const own = { "pyodide.asm.wasm": "wasm", "python_stdlib.zip": "python" };
  const network = self.fetch;
  self.fetch = (url, options) => {
    const name = own[String(url).split("/").pop()];
    return name ? part(name) : network(url, options);
  };
  const [python, ...packs] = await Promise.all([
    settling(() => loadPyodide({ indexURL: root, lockFileContents: release.lock })),
    ...["libraries", "app"].map(async (name) => (await part(name)).arrayBuffer()),
  ]).finally(() => {
    self.fetch = network;
  });
  for (const pack of packs) unpack(python, pack);
  python.FS.mkdirTree(DATA);
  python.pyimport("sys").path.insert(0, CODE);
  // Modules are never garbage, and looking for it among them slows the start.
  const gc = python.pyimport("gc");
  gc.disable();
  const module = python.pyimport("scorekeeper.pocket.phone");
  gc.freeze();
  gc.enable();
  return { FS: python.FS, module };
}

export class Python {
  #start;
  #started;
  #FS;
  #module;
  #phone;
  #generation = 0;
  // The small files as they were last stored. The database tells by itself when it has changed.
  #stored = new Map();
  #queue = Promise.resolve();

  constructor(release, loadPyodide) {
    this.#start = () => start(release, loadPyodide);
  }

  get ready() {
    return this.#phone !== undefined;
  }

  /** Starts Python without touching what is stored. */
  async boot() {
    this.#started ??= this.#start().catch((error) => {
      this.#started = undefined;
      failAs("engine")(error);
    });
    ({ FS: this.#FS, module: this.#module } = await this.#started);
  }

  /** Gives `work` the app. If its write cannot be stored, it is run again and refused in words. */
  run(work) {
    const done = this.#queue
      .then(() => this.#run(work))
      .catch((error) => {
        // After a stack overflow, say, the interpreter is dead. The next piece of work starts another.
        if (error?.pyodide_fatal_error) this.#started = this.#phone = undefined;
        throw error;
      });
    this.#queue = done.catch(() => null);
    return done;
  }

  async #run(work) {
    if (!this.ready) await this.#open();
    const result = work(this.#phone);
    const written = this.#phone.flush();
    try {
      await this.#store(written);
      return result;
    } catch (error) {
      const outdated = error instanceof lasting.Outdated;
      if (!written && !outdated) return result;
      await this.#open();
      if (outdated) return this.#run(work);
      if (!lasting.isFull(error)) throw new CannotStart("storage", error);
      this.#phone.set_full(true);
      try {
        return work(this.#phone);
      } finally {
        this.#phone.set_full(false);
      }
    }
  }

  #names() {
    return this.#FS.readdir(DATA).filter((name) => !name.startsWith("."));
  }

  /** From what is stored, dropping whatever was not. */
  async #open() {
    this.#phone?.close();
    this.#phone = undefined;
    const [{ generation, files }] = await Promise.all([
      lasting.load().catch(failAs("storage")),
      this.boot(),
    ]);
    for (const name of this.#names()) this.#FS.unlink(`${DATA}/${name}`);
    for (const [name, bytes] of Object.entries(files)) this.#FS.writeFile(`${DATA}/${name}`, bytes);
    this.#generation = generation;
    this.#stored = new Map(Object.entries(files).map(([name, bytes]) => [name, mark(name, bytes)]));
    try {
      this.#phone = this.#module.Phone(DATA, root);
    } catch (error) {
      if (error.pyodide_fatal_error) throw error;
      throw new CannotStart("database", error);
    }
  }

  async #store(written) {
    const read = (name) => this.#FS.readFile(`${DATA}/${name}`);
    const names = this.#names().filter((name) => !/-(wal|shm)$/.test(name));
    const changed = names.filter(
      (name) => this.#stored.get(name) !== (isDatabase(name) ? "" : mark(name, read(name))),
    );
    // A copy that has appeared beside the database means that it has been migrated.
    if (written || changed.some(isDatabase)) changed.push(DATABASE);
    if (!changed.length) return;
    const files = Object.fromEntries(changed.map((name) => [name, read(name)]));
    await lasting.store(files, JSON.parse(this.#phone.kept_keys()), this.#generation);
    this.#generation++;
    for (const [name, bytes] of Object.entries(files)) this.#stored.set(name, mark(name, bytes));
  }
}

const isDatabase = (name) => name.startsWith(DATABASE);

const mark = (name, bytes) => (isDatabase(name) ? "" : new TextDecoder().decode(bytes));
