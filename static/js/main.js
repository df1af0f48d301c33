// The one script of every page. Each part looks for its own markup.
import { runGame } from "./entry/game.js";
import { runStandaloneEntry } from "./entry/standalone.js";
import { enableCardKeys } from "./page/card-grid.js";
import { keepAwake, registerWorker, warnOfWrongClock } from "./page/device.js";
import { enhanceForms } from "./page/forms.js";
import { adaptFileLinks } from "./page/navigation.js";
import { followLive } from "./sync/live.js";
import { startSending } from "./sync/outbox.js";
import { watchOutbox } from "./sync/waiting.js";

// A new table takes its local time from the phone that starts it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const { root } = document.documentElement.dataset;
// biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API.
document.cookie = `zone=${zone}; path=${root}; max-age=34560000; samesite=lax`;

document.documentElement.classList.add("scripts");
enhanceForms();
enableCardKeys();
if (document.querySelector(".game form.entry")) runGame();
if (document.querySelector(".standalone")) runStandaloneEntry();
if (document.body.dataset.stamp) followLive();
watchOutbox();
startSending();
keepAwake();
adaptFileLinks();
if (!("pocket" in document.documentElement.dataset)) {
  registerWorker();
  warnOfWrongClock();
}
