// Keeps the last game's page, and the files it needs, for when the server is out of reach.
// The server puts `self.release` before this text. Pages always try the network first.
const CACHE = `terc-${self.release.version}`;
const ROOT = new URL(self.registration.scope).pathname;
const LAST_GAME = `${ROOT}last-game`;
const TIMEOUT_MS = 4000;

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(self.release.files)));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(cacheGamePage(event.data)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith(`${ROOT}static/`)) {
    event.respondWith(
      caches.match(request, { ignoreVary: true }).then((hit) => hit ?? fetch(request)),
    );
  } else if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(open(request, pathname));
  }
});

async function cacheGamePage(url) {
  const response = await fetch(url, { cache: "no-store" });
  const cache = await caches.open(CACHE);
  if (response.status === 404) await cache.delete(LAST_GAME);
  if (!response.ok) return;
  await cache.put(LAST_GAME, response);
  // Older caches are deleted only now, because the page cached before needed their files.
  const older = (await caches.keys()).filter((name) => name.startsWith("terc-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function open(request, pathname) {
  const cached = await caches.match(LAST_GAME, { ignoreVary: true });
  const cachedPath = cached && new URL(cached.url).pathname;
  if (!cached || ![ROOT, cachedPath].includes(pathname)) return fetch(request);
  const tooSlow = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
  const response = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  if (response && response.status < 500) return response;
  return pathname === cachedPath ? cached : Response.redirect(cached.url);
}
