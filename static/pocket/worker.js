// The pocket edition's service worker: it answers the app's addresses from the Python inside it.
import { cacheOf, forgetOthers, install, root } from "./files.js";
import { keptKeys } from "./lasting.js";
import { Python } from "./python.js";
import { sync } from "./syncing.js";

const PATIENCE_MS = 4000;
const PRINTING_MS = 120000;
const LAST_GAME = `${root}last-game`;
// On a server's own address, only the tables that were asked for are answered from the phone.
const besideServer = self.location.search === "?beside-server";
const installers = new BroadcastChannel(`pocket ${root}`);

let release;
let python;

function words() {
  const known = navigator.languages.map((tag) => release.words[tag.slice(0, 2)]).find(Boolean);
  return known ?? release.words.en;
}

async function fromPython(request) {
  const body = new Uint8Array(await request.arrayBuffer());
  const asked = JSON.stringify({
    url: request.url,
    method: request.method,
    headers: [
      ...[...request.headers].filter(([name]) => name !== "accept-language"),
      ["Accept-Language", navigator.languages.join(",")],
    ],
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  const [head, content] = await python.run((phone) => {
    const answer = phone.answer(asked, body);
    const copied = answer.toJs();
    answer.destroy();
    return copied;
  });
  const { status, headers } = JSON.parse(head);
  const response = new Response(content.length ? content : null, { status, headers });
  const page = response.headers.get("Show-At-Once");
  // Before the answer, so that a phone which dies now does not reopen at older totals.
  if (page && status < 300)
    await keepPage(page, new Response(content, { headers })).catch(() => null);
  return response;
}

async function keepPage(path, response) {
  const cache = await cacheOf(release);
  await cache.put(path, response);
  await cache.put(LAST_GAME, new Response(path));
}

async function toRunningGame(cache) {
  const path = await (await cache.match(LAST_GAME))?.text();
  const page = path && (await (await cache.match(path))?.text());
  return page && !page.includes(" data-over") && Response.redirect(path);
}

/** While Python starts, a game is shown as it last was. It then asks what has changed. */
async function fromPhone(request) {
  if (python.ready || request.mode !== "navigate" || request.method !== "GET")
    return fromPython(request);
  const cache = await cacheOf(release);
  const launched = request.url === root && !request.referrer;
  return (
    (await (launched ? toRunningGame(cache) : cache.match(request.url))) || fromPython(request)
  );
}

async function fromServer(request, patience = PATIENCE_MS) {
  const tooSlow = new Promise((resolve) => setTimeout(resolve, patience));
  const response = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  return response && (response.status < 502 || response.status > 504) ? response : null;
}

async function forKeptTable(event, key) {
  const { request } = event;
  const forServer = request.clone();
  const response = await fromPhone(request);
  if (!python.ready) return response;
  const synced = sync(python, key, request.method !== "GET");
  event.waitUntil(synced);
  if (!response.headers.has("Ask-Server")) return response;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const inReach = await Promise.race([synced, tooSlow]);
  const served = inReach && (await fromServer(forServer, PRINTING_MS));
  // The server may know the game only by another id.
  return served && served.status !== 404 ? served : response;
}

async function besideTheServer(event, path) {
  const { request } = event;
  const [first, key] = path.split("/");
  const kept = await keptKeys();
  if (first === "t" && kept.includes(key)) return forKeptTable(event, key);
  if (first === "prefer") {
    // Both copies remember the language and the deck.
    event.waitUntil(fetch(request.url, { redirect: "manual" }).catch(() => null));
    return fromPython(request);
  }
  if (first === "t" || request.method !== "GET" || request.mode !== "navigate")
    return fetch(request);
  const response = await fromServer(
    request.clone(),
    path.endsWith(".pdf") ? PRINTING_MS : PATIENCE_MS,
  );
  if (response) return response;
  const last = path === "" && (await (await cacheOf(release)).match(LAST_GAME));
  return last ? Response.redirect(await last.text()) : fromPython(request);
}

async function answer(event) {
  const { request } = event;
  const path = request.url.slice(root.length).split(/[?#]/)[0];
  if (/^(static|pocket|licences)\//.test(path)) {
    return (await (await cacheOf(release)).match(request.url)) ?? fetch(request);
  }
  try {
    return await (besideServer ? besideTheServer(event, path) : fromPhone(request));
  } catch (error) {
    console.error(error);
    if (besideServer && !python.ready) return fetch(request.url);
    const headers = { "Content-Type": "text/plain; charset=utf-8" };
    return new Response(words().broken, { status: 500, headers });
  }
}

async function installWhole() {
  let trouble = "failed";
  try {
    await install(release, (share) => installers.postMessage({ share }));
    // A version that cannot start must not replace one that can.
    trouble = "unsupported";
    await python.boot();
  } catch (error) {
    installers.postMessage({ trouble });
    throw error;
  }
}

async function onMessage({ data, ports }) {
  if (data.keep) {
    await fromPython(new Request(data.prefer));
    ports[0].postMessage(await sync(python, data.keep, true));
  } else {
    // A page between games asks a waiting version in. Any other open page may be in mid-deal.
    const open = await clients.matchAll({ includeUncontrolled: true });
    if (open.filter(({ url }) => url.startsWith(root)).length <= 1) await self.skipWaiting();
  }
}

export function serve(thisRelease, loadPyodide) {
  release = thisRelease;
  python = new Python(release, loadPyodide);
  self.addEventListener("install", (event) => event.waitUntil(installWhole()));
  self.addEventListener("activate", (event) => {
    event.waitUntil(Promise.all([forgetOthers(release), clients.claim()]));
  });
  self.addEventListener("message", (event) => {
    event.waitUntil(event.data.now ? self.skipWaiting() : onMessage(event));
  });
  self.addEventListener("fetch", (event) => {
    if (event.request.url.startsWith(root)) event.respondWith(answer(event));
  });
}
