// Bringing parts of the page up to date, and telling a screen reader what changed.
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

/** Replaces each element that matches `selector` by its namesake in `fresh`. */
export function replaceRegions(root, fresh, selector) {
  const focused = document.activeElement;
  for (const region of root.querySelectorAll(selector)) {
    const update = fresh.querySelector(`#${region.id}`);
    if (update && !update.isEqualNode(region)) region.replaceWith(update);
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

let lifted = Promise.resolve();
document.addEventListener("pointerdown", () => {
  lifted = new Promise((resolve) => {
    const done = () => setTimeout(resolve, 0);
    for (const type of ["click", "pointercancel"]) {
      document.addEventListener(type, done, { once: true, capture: true });
    }
    setTimeout(resolve, 500);
  });
});

/** A button that is replaced under the finger never gets its click. */
export const fingerLifted = () => lifted;
