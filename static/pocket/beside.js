// The pocket edition on a server's own address. Kept tables are answered from the phone, and all
// else as the small worker does it, with Python to explain when the server is out of reach.
import "../worker/served.js";
import { isLaunch } from "./answers.js";
import { cacheOf, root } from "./files.js";
import { keptKeys } from "./lasting.js";
import { sync } from "./syncing.js";

const { served } = self;
const { LONG_PATIENCE_MS, PATIENCE_MS, tableOf, within } = served;
// Where the server's start page takes what only this phone knows.
const KEPT_TABLES = "<!--kept tables-->";

const pathOf = (url) => url.slice(root.length).split(/[?#]/)[0];
const addressOf = (key) => `${root}t/${key}/`;

export class BesideServer {
  #release;
  #python;
  #answers;

  constructor(release, python, answers) {
    this.#release = release;
    this.#python = python;
    this.#answers = answers;
  }

  async answer(event) {
    const { request } = event;
    const [path, key, kept] = [pathOf(request.url), tableOf(request.url), await keptKeys()];
    if (kept.includes(key)) return this.#keptTable(event, key);
    if (path === "" && request.method === "GET") return this.#startPage(event, kept);
    if (path === "prefer") {
      // Both copies remember the language and the deck.
      event.waitUntil(fetch(request.url, { redirect: "manual" }).catch(() => null));
      return this.#answers.fromPython(request);
    }
    if (request.mode !== "navigate") return fetch(request).catch(() => Response.error());
    const reads = request.method === "GET";
    const phoneCanAnswer = reads && !key && !path.endsWith(".pdf");
    const offline = reads && (await served.standIn(request.url));
    const response = await served.open(event, offline, phoneCanAnswer ? PATIENCE_MS : undefined);
    if (!response) return this.#withoutServer(request, kept);
    const before = tableOf(request.referrer);
    if (kept.includes(before) && path.endsWith("/share")) await this.#follow(before, key, response);
    return response;
  }

  /** Resolves to whether the table is now on the phone. */
  async keep(key, prefer) {
    await this.#answers.fromPython(new Request(prefer));
    const kept = await sync(this.#python, key, true);
    if (kept) await served.forget(addressOf(key));
    return kept;
  }

  /** A page shows a board from the server, so that is in reach, also for what waits here. */
  async sawBoard(url) {
    const kept = await keptKeys();
    if (kept.includes(tableOf(url)) || !(await served.store(url))) return;
    await this.#answers.forgetWhichWasLast();
    const cache = await cacheOf(this.#release);
    for (const key of kept) if (await cache.match(`${addressOf(key)}unsent`)) await this.#sync(key);
  }

  /** A write leaves a mark until it is sent, so that Python need not start to find that out. */
  async #sync(key, written = false) {
    const [cache, mark] = [await cacheOf(this.#release), `${addressOf(key)}unsent`];
    const leaveMark = () => written && cache.put(mark, new Response()).catch(() => null);
    await leaveMark();
    const answered = await sync(this.#python, key, written);
    // An earlier exchange may have taken this one's mark away.
    await (answered ? cache.delete(mark) : leaveMark());
    return answered;
  }

  async #keptTable(event, key) {
    const { request } = event;
    const path = pathOf(request.url);
    // Its warning names only what the server cannot be given now.
    if (path.endsWith("/stop-keeping")) {
      await this.#python.boot();
      await within(PATIENCE_MS, this.#sync(key));
    }
    const forServer = request.clone();
    const response = await this.#answers.atOnce(request);
    if (!this.#python.ready) return response;
    const synced = this.#sync(key, request.method !== "GET");
    event.waitUntil(synced);
    if (!response.headers.has("Ask-Server")) return response;
    const inReach = await within(PATIENCE_MS, synced);
    const answer = inReach && (await served.fromServer(forServer, LONG_PATIENCE_MS));
    // The server may know the game only by another id.
    if (!answer || answer.status === 404) return response;
    if (path.endsWith("/delete") && answer.type === "opaqueredirect") {
      await this.#python.run((phone) => phone.drop_table(key));
      await this.#answers.forgetBoards(addressOf(key));
    }
    return answer;
  }

  /** The link was replaced on this phone, and the server has led to the new one. */
  async #follow(before, key, response) {
    const uid = (await response.clone().text()).match(/ data-table="(\w+)"/)?.[1];
    if (uid && (await this.#python.run((phone) => phone.follow_link(before, uid, key)))) {
      await this.#answers.forgetBoards(addressOf(before));
    }
  }

  /** What waits is sent first, so that the server's page has the true totals. */
  async #startPage(event, kept) {
    const { request } = event;
    const inReach = !kept.length || (await served.inReach());
    if (inReach) await Promise.all(kept.map((key) => this.#sync(key)));
    const response = inReach && (await served.open(event, null, PATIENCE_MS));
    if (response) return this.#withKeptTables(response, kept);
    const game =
      isLaunch(request) && ((await this.#answers.toRunningGame()) || (await this.#toServedGame()));
    return game || this.#withoutServer(request, kept);
  }

  async #toServedGame() {
    const redirect = await served.standIn(root);
    const board = redirect && (await served.standIn(redirect.headers.get("Location")));
    return board && !(await board.text()).includes(" data-over") && redirect;
  }

  async #withKeptTables(response, kept) {
    // If Python could not start for the exchange, the server's page must still open.
    if (!this.#python.ready || !response.ok) return response;
    const page = await response.text();
    const unlisted = kept.filter((key) => !page.includes(key)).map((key) => ["unlisted", key]);
    const asked = new Request(`${root}kept?${new URLSearchParams(unlisted)}`);
    const part = await (await this.#answers.fromPython(asked)).text();
    const headers = new Headers(response.headers);
    for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
    return new Response(
      page.replace(KEPT_TABLES, () => part),
      { headers },
    );
  }

  async #withoutServer(request, kept) {
    const others = (await served.boards()).filter(({ url }) => !kept.includes(tableOf(url)));
    const titled = async (board) => [
      board.url,
      (await board.text()).match(/<title>(.*) · Terc</)?.[1] ?? "Terc",
    ];
    const boards = await Promise.all(others.reverse().map(titled));
    return this.#answers.fromPython(request, { served_boards: boards });
  }
}
