// The service worker of a phone that has kept no table. The server puts served.js before this text.
const { served } = self;
const STATIC = `${self.registration.scope}static/`;

async function page(event) {
  const { request } = event;
  const offline = await served.standIn(request.url);
  if (offline) return served.open(event, offline);
  // With nothing to show instead, a login page or the browser's own error says the most.
  const response = await fetch(request);
  event.waitUntil(served.forgetDeleted(request.url));
  return response;
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(served.store(event.data)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(STATIC)) {
    event.respondWith(served.match(request).then((hit) => hit ?? fetch(request)));
  } else if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(page(event));
  }
});
