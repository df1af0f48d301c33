// The one script of every page. Each part looks for its own markup.
import { keepAwake } from "./awake.js";
import { watchWaiting } from "./elsewhere.js";
import { runStandaloneEntry } from "./entry-page.js";
import { enhanceForms } from "./forms.js";
import { runGame } from "./game.js";
import { avoidDeadEnds } from "./home-screen.js";
import { install } from "./install.js";
import { followLive } from "./live.js";
import { keepSending } from "./outbox.js";
import { keepWayBack } from "./way-back.js";

// A new table takes its local time from the phone that starts it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API.
document.cookie = `zone=${zone}; path=/; max-age=34560000; samesite=lax`;

document.documentElement.classList.add("scripts");
enhanceForms();
keepWayBack();
if (document.querySelector("form#dock")) runGame();
if (document.querySelector("[data-standalone]")) runStandaloneEntry();
if (document.body.dataset.stamp) followLive();
watchWaiting();
keepSending();
install();
keepAwake();
avoidDeadEnds();
