// Telling a screen reader what has changed.
const spoken = (root) =>
  [...root.querySelectorAll("[data-announce]")].map((part) =>
    part.textContent.replace(/\s+/g, " ").trim(),
  );

export function announce(words) {
  document.getElementById("announcer").textContent = words;
}

/** Runs `change`, then reads out what is new under `root`: all of it, if `whole`. */
export function announcing(root, change, whole = false) {
  const before = spoken(root);
  change();
  const after = spoken(root);
  const fresh = after.filter((words) => !before.includes(words));
  if (fresh.length) announce((whole ? after : fresh).join(". "));
}
