// The entry on a page of its own, as when a deal is corrected or inserted.
import { Entry } from "./entry.js";
import { ask } from "./request.js";
import { tab } from "./shelf.js";

export function runStandaloneEntry() {
  const host = document.getElementById("entry");
  const first = host.querySelector("form");
  const key = `entry:${location.pathname}${location.search}`;
  const token = first.elements.csrf_token.value;
  const entry = new Entry(host, {
    token: () => token,
    remember: (fields) => tab.put(key, fields),
    async save(fields) {
      const answer = await ask(first.action, { fields });
      if (!answer?.savedAs) return entry.show(answer);
      tab.remove(key);
      location.replace(first.dataset.gameUrl);
    },
  });
  host.addEventListener("click", ({ target }) => {
    if (target.closest("[data-discard]")) tab.remove(key);
  });
  const kept = tab.get(key);
  entry.open(first, kept ?? {});
  host.classList.toggle("has-restored", Boolean(kept));
  if (kept) entry.take("show");
}
