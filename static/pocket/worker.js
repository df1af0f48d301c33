// The pocket edition's service worker: it answers the app's addresses from the Python inside it.
import { Answers } from "./answers.js";
import { BesideServer } from "./beside.js";
import { BACKUP, backup, failurePage } from "./failure.js";
import { forgetOthers, install, root } from "./files.js";
import { CannotStart, Python } from "./python.js";

const installers = new BroadcastChannel(`pocket ${root}`);

let release;
let python;
let answers;
// Set on a server's own address, where only the tables that were asked for are in the phone.
let beside;

async function answer(event) {
  const { request } = event;
  if (request.url === BACKUP) return backup();
  const path = request.url.slice(root.length).split(/[?#]/)[0];
  if (/^(static|pocket|licences)\//.test(path)) {
    return (await self.served.match(request)) ?? fetch(request);
  }
  const forServer = beside && request.clone();
  try {
    return await (beside ? beside.answer(event) : answers.atOnce(request));
  } catch (error) {
    console.error(error);
    if (python.ready) return failurePage(release, error, request);
    // The table can still be scored on its server, and the copies merge once Python starts again.
    const served = beside && (await self.served.fromServer(forServer));
    if (served) return served;
    if (error instanceof CannotStart) event.waitUntil(leaveStoredBoard(event));
    return failurePage(release, error, request);
  }
}

/** A board that was shown while Python started would otherwise wait for it for ever. */
async function leaveStoredBoard({ request, clientId }) {
  await answers.forgetBoards(`${root}t/`);
  const page = request.mode !== "navigate" && (await clients.get(clientId));
  if (page?.url?.startsWith(`${root}t/`)) page.navigate(page.url).catch(() => null);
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
    ports[0].postMessage(await beside.keep(data.keep, data.prefer));
  } else if (typeof data === "string") {
    await beside?.sawBoard(new URL(data, root).href);
  } else {
    // A page between games asks a waiting version in. Any other open page may be in mid-deal.
    const open = await clients.matchAll({ includeUncontrolled: true });
    if (open.filter(({ url }) => url.startsWith(root)).length <= 1) await self.skipWaiting();
  }
}

export function serve(thisRelease, loadPyodide) {
  release = thisRelease;
  python = new Python(release, loadPyodide);
  answers = new Answers(release, python);
  if (self.location.search === "?beside-server")
    beside = new BesideServer(release, python, answers);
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
