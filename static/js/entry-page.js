// The entry on a page of its own, as when a deal is corrected or inserted.
import { Entry } from "./entry.js";
import { changesSince } from "./fields.js";
import { ask } from "./request.js";
import { tab } from "./shelf.js";

const BOOKKEEPING = ["caret", "csrf_token", "deal_id", "revision", "shared"];

export function runStandaloneEntry() {
  const host = document.getElementById("entry");
  const form = host.querySelector("form");
  const key = `entry:${location.pathname}${location.search}`;
  const token = form.elements.csrf_token.value;
  const entry = new Entry(host, {
    token: () => token,
    remember: (kept) => tab.put(key, kept),
    async save(fields) {
      const answer = await ask(form.action, { fields });
      if (!answer?.saved.length) return entry.show(answer);
      tab.remove(key);
      location.replace(answer.chooseAt ?? form.dataset.gameUrl);
    },
  });
  host.addEventListener("click", ({ target }) => {
    if (target.closest("[data-discard], [data-cancel]")) tab.remove(key);
  });
  const kept = tab.get(key);
  const changed = kept ? Object.keys(changesSince(entry.fields, kept)) : [];
  const restored = changed.some((name) => !BOOKKEEPING.includes(name));
  entry.open(form, restored ? kept : { caret: kept?.caret });
  host.classList.toggle("has-restored", restored);
  if (restored) entry.redraw(false);
}
