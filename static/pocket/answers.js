// Answers from the Python inside the phone, and the boards that are shown while it starts.
import { cacheOf, root } from "./files.js";
import { safety } from "./lasting.js";

const LAST_BOARD = `${root}last-board`;

/** Whether the app was opened from the home screen, and not by a link to the start page. */
export const isLaunch = (request) => request.url === root && !request.referrer;

export class Answers {
  #release;
  #python;

  constructor(release, python) {
    this.#release = release;
    this.#python = python;
  }

  /** `more` is what only the worker knows. See scorekeeper/pocket/phone.py. */
  async fromPython(request, more = {}) {
    const body = new Uint8Array(await request.arrayBuffer());
    const asked = JSON.stringify({
      url: request.url,
      method: request.method,
      headers: [
        ...[...request.headers].filter(([name]) => name !== "accept-language"),
        ["Accept-Language", navigator.languages.join(",")],
      ],
      zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      storage: await safety(),
      ...more,
    });
    const [head, content] = await this.#python.run((phone) => {
      const answer = phone.answer(asked, body);
      const copied = answer.toJs();
      answer.destroy();
      return copied;
    });
    const { status, headers } = JSON.parse(head);
    const response = new Response(content.length ? content : null, { status, headers });
    const [board, gone] = ["Show-At-Once", "Forget-Boards"].map((n) => response.headers.get(n));
    // Before the answer, so that a phone which dies now does not reopen at older totals.
    if (board && status < 300)
      await this.#keepBoard(board, new Response(content, { headers })).catch(() => null);
    if (gone) await this.forgetBoards(new URL(gone, root).href);
    return response;
  }

  /** While Python starts, a game is shown as it last was. It then asks what has changed. */
  async atOnce(request) {
    if (this.#python.ready || request.mode !== "navigate" || request.method !== "GET")
      return this.fromPython(request);
    const cache = await cacheOf(this.#release);
    const known = await (isLaunch(request) ? this.toRunningGame() : cache.match(request.url));
    return known || this.fromPython(request);
  }

  async toRunningGame() {
    const cache = await cacheOf(this.#release);
    const path = await (await cache.match(LAST_BOARD))?.text();
    const page = path && (await (await cache.match(path))?.text());
    return page && !page.includes(" data-over") && Response.redirect(new URL(path, root));
  }

  async forgetBoards(prefix) {
    const cache = await cacheOf(this.#release);
    for (const name of await cache.keys())
      if (name.url.startsWith(prefix)) await cache.delete(name);
  }

  async #keepBoard(path, response) {
    const cache = await cacheOf(this.#release);
    await cache.put(path, response);
    await cache.put(LAST_BOARD, new Response(path));
  }

  /** A board from the server has been seen since. */
  async forgetWhichWasLast() {
    await (await cacheOf(this.#release)).delete(LAST_BOARD);
  }
}
