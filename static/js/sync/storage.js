// JSON in the browser's storage. If storage is disabled or full, values stay in memory instead.
class JsonStorage {
  #name;
  #inMemory = new Map();

  constructor(name) {
    this.#name = name;
  }

  get(key) {
    return this.#inMemory.get(key) ?? this.#try((storage) => JSON.parse(storage.getItem(key)));
  }

  put(key, value) {
    this.#inMemory.set(key, value);
    this.#try((storage) => {
      storage.setItem(key, JSON.stringify(value));
      this.#inMemory.delete(key);
    });
  }

  remove(key) {
    this.#inMemory.delete(key);
    this.#try((storage) => storage.removeItem(key));
  }

  keys(prefix) {
    const all = new Set([...(this.#try(Object.keys) ?? []), ...this.#inMemory.keys()]);
    return [...all].filter((key) => key.startsWith(prefix)).sort();
  }

  #try(use) {
    try {
      return use(window[this.#name]);
    } catch {
      return null;
    }
  }
}

export const local = new JsonStorage("localStorage");
export const session = new JsonStorage("sessionStorage");
