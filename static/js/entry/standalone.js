// The entry on a page of its own, as when a deal is corrected or inserted.
import { changesSince } from "../page/forms.js";
import { request } from "../sync/request.js";
import { session } from "../sync/storage.js";
import { Entry } from "./entry.js";

const BOOKKEEPING = ["caret", "csrf_token", "deal_id", "revision", "seats", "view", "told"];

export function runStandaloneEntry() {
  const host = document.getElementById("screen");
  const form = host.querySelector("form");
  const key = `entry:${location.pathname}${location.search}`;
  const token = form.elements.csrf_token.value;
  const entry = new Entry(host, {
    token: () => token,
    changed: () => session.put(key, entry.draft),
    async save(fields) {
      const answer = await request(form.action, { fields });
      if (!answer?.saved.length) return entry.show(answer);
      session.remove(key);
      location.replace(answer.chooseAt ?? form.dataset.gameUrl);
    },
  });
  host.addEventListener("click", ({ target }) => {
    if (target.closest("[data-discard], [data-cancel]")) session.remove(key);
  });
  const draft = session.get(key);
  const changed = draft ? Object.keys(changesSince(entry.fields, draft)) : [];
  const restored = changed.some((name) => !BOOKKEEPING.includes(name));
  entry.open(form, restored ? draft : { caret: draft?.caret });
  entry.focus();
  document.getElementById("restored").hidden = !restored;
  if (restored) entry.send("look");
}
