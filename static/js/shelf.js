// JSON in the browser's storage. Where that is refused or full, it lasts as long as the page.
class Shelf {
  #name;
  #unstored = new Map();

  constructor(name) {
    this.#name = name;
  }

  get(key) {
    return this.#unstored.get(key) ?? this.#try((storage) => JSON.parse(storage.getItem(key)));
  }

  put(key, value) {
    this.#unstored.set(key, value);
    this.#try((storage) => {
      storage.setItem(key, JSON.stringify(value));
      this.#unstored.delete(key);
    });
  }

  remove(key) {
    this.#unstored.delete(key);
    this.#try((storage) => storage.removeItem(key));
  }

  keys(prefix) {
    const all = new Set([...(this.#try(Object.keys) ?? []), ...this.#unstored.keys()]);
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

export const phone = new Shelf("localStorage");
export const tab = new Shelf("sessionStorage");
