// The server's pages, as both service workers treat them: the network first, and else the board
// that each table last showed. It exports nothing, since the small worker cannot be a module.
self.served = (() => {
  const root = self.registration.scope;
  const LAST_GAME = "last-game";
  const PATIENCE_MS = 4000;
  // For a page that nothing can stand in for, such as a long PDF.
  const LONG_PATIENCE_MS = 120000;
  const MOST_TABLES = 5;

  const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const within = (ms, promise) => Promise.race([promise.catch(() => null), after(ms)]);
  const ask = (url, method) => fetch(url, { method, cache: "no-store", redirect: "manual" });
  const match = (request) => caches.match(request, { ignoreVary: true });
  const tableOf = (url) =>
    url.startsWith(root) && url.slice(root.length).match(/^t\/([^/?#]+)/)?.[1];
  const isOurs = (page) => page.includes(" data-root=");

  /** A wifi login page and a proxy's error answer too, but not with our script. */
  async function inReach() {
    const response = await within(PATIENCE_MS, ask(`${root}service-worker.js`, "HEAD"));
    // A proxy that wants a password must get to ask for it.
    return response?.status === 401 || /javascript/.test(response?.headers.get("Content-Type"));
  }

  /** The server's own answer, or null. */
  async function fromServer(request, patience = PATIENCE_MS) {
    const response = await within(patience, fetch(request));
    if (!response) return null;
    const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
    const page = isPage && (await within(patience, response.clone().text()));
    return (page && isOurs(page)) || (await inReach()) ? response : null;
  }

  const cacheNames = async () => (await caches.keys()).filter((name) => name.startsWith("terc-"));

  /** The stored boards whose addresses begin so, oldest first. One may be under two names. */
  async function stored(prefix) {
    const found = [];
    for (const cache of await Promise.all((await cacheNames()).map((name) => caches.open(name)))) {
      for (const name of (await cache.keys()).filter(({ url }) => url.endsWith(LAST_GAME))) {
        const board = await cache.match(name, { ignoreVary: true });
        if (board?.url.startsWith(prefix)) found.push({ board, drop: () => cache.delete(name) });
      }
    }
    return found;
  }

  async function boards(prefix = root) {
    return [...new Map((await stored(prefix)).map(({ board }) => [board.url, board])).values()];
  }

  async function forget(prefix) {
    await Promise.all((await stored(prefix)).map(({ drop }) => drop()));
  }

  /** Stores a board with the files that it names. Resolves to whether the server gave it. */
  async function store(address) {
    const response = await ask(address, "GET").catch(() => null);
    const page = response?.ok ? await response.clone().text() : "";
    if (!isOurs(page)) return false;
    const named = [...page.matchAll(/ (?:href|src)="([^"#]*\/static\/([^/]+)\/[^"#]+)/g)];
    const name = `terc-${named[0][2]}`;
    const cache = await caches.open(name);
    const held = (await cache.keys()).map(({ url }) => url);
    const files = new Set(named.map(([, path]) => new URL(path, root).href));
    await cache.addAll([...files].filter((url) => !held.includes(url)));
    await cache.put(`${root}t/${tableOf(response.url)}/${LAST_GAME}`, response.clone());
    await cache.put(root + LAST_GAME, response);
    // Older caches go only now, because the boards in them needed their files.
    for (const other of await cacheNames()) if (other !== name) await caches.delete(other);
    for (const { url } of (await boards()).slice(0, -MOST_TABLES)) await forget(url);
    return true;
  }

  /** Deleting a table leads to the start page, and deleting a game to its table's page. */
  async function forgetDeleted(address) {
    const page = address.split(/[?#]/)[0];
    for (const { url } of await boards(page.endsWith("/") ? page : `${page}/`)) {
      const response = await ask(url, "HEAD").catch(() => null);
      if (response?.status === 404) await forget(url);
    }
  }

  /** What to show for this address without the server, if anything. */
  async function standIn(address) {
    const url = address.split("#")[0];
    const table = `${root}t/${tableOf(url)}/`;
    const [board] = url === root ? [await match(root + LAST_GAME)] : await boards(table);
    // An older pocket edition keeps a note, which has no address, under that name.
    if (!board?.url) return null;
    if (url === board.url) return board;
    return url === root || url.startsWith(`${table}latest`) ? Response.redirect(board.url) : null;
  }

  /** The server's page. Without the server, `offline` stands in, and failing that it is null. */
  async function open(event, offline, patience = offline ? PATIENCE_MS : LONG_PATIENCE_MS) {
    const response = await fromServer(event.request.clone(), patience);
    if (!response || (offline && response.status >= 500)) return offline;
    event.waitUntil(forgetDeleted(event.request.url));
    return response;
  }

  return {
    PATIENCE_MS,
    LONG_PATIENCE_MS,
    boards,
    forget,
    forgetDeleted,
    fromServer,
    inReach,
    match,
    open,
    standIn,
    store,
    tableOf,
    within,
  };
})();
