// Installing the pocket edition: by itself on its own address, and on a server only when asked.
import { databaseFile, inChat } from "./lasting.js";

const host = document.getElementById("installer");
const [status, progress, button] = ["[role=status]", "progress", "button"].map((part) =>
  host.querySelector(part),
);
const { worker: script, keep, table, prefer, next } = host.dataset;
const languages = JSON.parse(host.dataset.words);
const language =
  navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in languages) ??
  Object.keys(languages)[0];
const words = languages[language];

function fail(trouble) {
  status.textContent = words[trouble];
  progress.hidden = true;
  button.textContent = words.again;
  button.hidden = trouble === "unsupported";
  offerBackup().catch(() => null);
}

/** The browser may have dropped the worker and kept the games. */
async function offerBackup() {
  const file = await databaseFile();
  if (!file || host.querySelector("a")) return;
  const link = { href: URL.createObjectURL(file), download: file.name, className: "button" };
  host.append(Object.assign(document.createElement("a"), link, { textContent: words.save }));
}

function activated(worker) {
  return new Promise((resolve, reject) => {
    const look = () => {
      // It takes over from the server's small worker, which holds nothing that could be lost.
      if (worker.state === "installed") worker.postMessage({ now: true });
      if (worker.state === "activated") resolve();
      if (worker.state === "redundant") reject(new Error("not installed"));
    };
    worker.addEventListener("statechange", look);
    look();
  });
}

/** Waiting deals go to the server first: only it knows what others have written meanwhile. */
async function emptyOutbox() {
  const { allWaiting, send } = await import("../js/sync/outbox.js");
  for (let tries = 0; allWaiting(table).some(({ refused }) => !refused); tries++) {
    if (tries === 10) throw new Error("deals are waiting");
    await send();
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

function keepTable(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ keep, prefer: new URL(prefer, location.href).href }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** Only a server can allow a worker this scope. The table is kept even if it does not. */
async function answerWithoutLastSlash(root) {
  const scope = new URL(root).pathname.slice(0, -1);
  const worker = new URL("../worker/slash.js", import.meta.url);
  if (!scope) return;
  // Registering ends before the worker can answer, and the signal may go at any moment.
  const { active, installing, waiting } = await navigator.serviceWorker.register(worker, { scope });
  await activated(active ?? installing ?? waiting);
}

/** On an iPhone, only the browsers inside other apps lack service workers. */
function wayOutOfChat() {
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent);
  if (isApple && (inChat || (isSecureContext && !navigator.serviceWorker))) return words.toSafari;
  return inChat ? words.toChrome : null;
}

function showWayOut(steps) {
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const address = Object.assign(make("input", ""), { value: location.href, readOnly: true });
  address.setAttribute("aria-label", words.address);
  address.addEventListener("click", () => address.setSelectionRange(0, address.value.length));
  status.textContent = words.inChat;
  status.after(make("p", steps), make("p", words.address), address);
  button.hidden = true;
}

async function install() {
  if (!navigator.serviceWorker || !window.WebAssembly || !window.DecompressionStream) {
    return fail("unsupported");
  }
  let trouble = "failed";
  status.textContent = words.downloading;
  progress.setAttribute("aria-label", words.downloading);
  progress.hidden = false;
  button.hidden = true;
  const root = new URL(".", new URL(script, location.href)).href;
  new BroadcastChannel(`pocket ${root}`).onmessage = ({ data }) => {
    if (data.trouble) trouble = data.trouble;
    else progress.value = data.share;
  };
  navigator.storage?.persist?.().catch(() => null);
  try {
    if (keep) await emptyOutbox();
    let understood = false;
    const options = {
      get type() {
        understood = true;
        return "module";
      },
    };
    const registration = await navigator.serviceWorker.register(script, options).finally(() => {
      if (!understood) trouble = "unsupported";
    });
    const running = registration.active?.scriptURL === new URL(script, location.href).href;
    if (!running) await activated(registration.installing ?? registration.waiting);
    if (keep && !(await keepTable(registration.active))) return fail("failed");
    if (keep) await answerWithoutLastSlash(root).catch(() => null);
    status.textContent = words.ready;
    if (next) location.replace(next);
    else location.reload();
  } catch {
    // The worker's own account of the trouble may still be on its way.
    setTimeout(() => fail(trouble), 100);
  }
}

button.addEventListener("click", install);
if (!keep) document.documentElement.lang = language;
const wayOut = wayOutOfChat();
if (wayOut) showWayOut(wayOut);
else if (!keep) install();
