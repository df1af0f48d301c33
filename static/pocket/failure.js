// The page for when Python cannot answer. It needs no other file, since those may be gone too.
import { root } from "./files.js";
import { databaseFile } from "./lasting.js";

export const BACKUP = `${root}terc-backup.db`;

const STYLE = `
  body { max-width: 36rem; margin: 0 auto; padding: 12px; background: #fbf5e4; color: #26221d;
    font: 1.125rem / 1.35 system-ui, Arial, sans-serif; overflow-wrap: anywhere }
  h1 { font: 700 1.5rem Georgia, serif }
  a { display: block; margin: 12px 0; padding: 14px; border: 1px solid; border-radius: 10px;
    color: #17603c; font-weight: 600; text-align: center; text-decoration: none }
  #again { background: #17603c; color: #fbf5e4 }
  small { font-size: 1rem }`;

// An app on an iPhone's home screen has no way back from a file, so a script saves it.
const SCRIPT = `document.getElementById("save")?.addEventListener("click", async (event) => {
  event.preventDefault();
  const href = URL.createObjectURL(await (await fetch(event.target.href)).blob());
  Object.assign(document.createElement("a"), { href, download: "terc-backup.db" }).click();
})`;

const escaped = (text) => String(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export async function backup() {
  const file = await databaseFile();
  const headers = { "Content-Disposition": `attachment; filename="${file?.name}"` };
  return file ? new Response(file, { headers }) : new Response(null, { status: 404 });
}

/** The host may have a newer version by now, and no longer this one's files. */
async function bringInNewer() {
  const { installing } = await self.registration.update();
  if (installing?.state === "installing")
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  self.registration.waiting?.postMessage({ now: true });
  return Boolean(self.registration.waiting);
}

export async function failurePage(release, error, request) {
  if (request.mode !== "navigate") return new Response(null, { status: 500 });
  const codes = navigator.languages.map((tag) => tag.slice(0, 2));
  const language = codes.find((code) => code in release.words) ?? "en";
  const words = release.words[language];
  const renewed = error.reason === "missing" && (await bringInNewer().catch(() => false));
  const save = `<p>${escaped(words.stored)}</p><a id="save" href="${BACKUP}">${escaped(words.save)}</a>`;
  const page = `<!doctype html><html lang="${language}"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,"><title>Terc</title><style>${STYLE}</style>
    <main><h1>${escaped(error.reason ? words.broken : words.stopped)}</h1>
    <p>${escaped(words[error.reason ?? "restarting"])}</p>
    <a id="again" href="${escaped(request.url.split("#")[0])}">${escaped(words.again)}</a>
    ${(await databaseFile()) ? save : ""}
    <p lang="en"><small>${escaped(error.message.trim().split("\n").pop().slice(0, 200))}</small></p>
    </main><script>${SCRIPT}</script></html>`;
  const headers = { "Content-Type": "text/html; charset=utf-8", ...(renewed && { Refresh: "1" }) };
  return new Response(page, { status: 500, headers });
}
