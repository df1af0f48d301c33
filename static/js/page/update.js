// Updates parts of the page in place, so that focus, scrolling and a tap are not disturbed,
// and tells a screen reader what has changed.

// `isEqualNode` sees neither what is typed in a field nor what is inside a template.
const STATEFUL = "input, select, template";

const isSame = (node, fresh) =>
  node.isEqualNode(fresh) && !node.matches?.(STATEFUL) && !node.querySelector?.(STATEFUL);

// A drawing that has changed is replaced, so that its new strokes are animated.
const canMorph = (node, fresh) =>
  node.nodeName === "svg"
    ? node.isEqualNode(fresh)
    : node.nodeName === fresh.nodeName && node.id === fresh.id;

function morphChildren(parent, fresh) {
  const [existing, wanted] = [[...parent.childNodes], [...fresh.childNodes]];
  // The unchanged end is left alone, so that a new first line does not rewrite the whole list.
  let end = null;
  while (existing.length && wanted.length && isSame(existing.at(-1), wanted.at(-1))) {
    end = existing.pop();
    wanted.pop();
  }
  for (const [index, node] of wanted.entries()) {
    const old = existing[index];
    if (!old) parent.insertBefore(node, end);
    else if (canMorph(old, node)) morph(old, node);
    else old.replaceWith(node);
  }
  for (const surplus of existing.slice(wanted.length)) surplus.remove();
}

export function morph(node, fresh) {
  if (isSame(node, fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = fresh.data;
    return;
  }
  const { value, checked } = fresh;
  if (node.open) fresh.setAttribute("open", "");
  // A button goes on waiting for its own answer while an earlier one redraws it.
  if (node.matches(".pending") && node.value === value) fresh.classList.add("pending");
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const text = fresh.getAttribute(name);
    if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
  if (node.nodeName === "TEMPLATE") morphChildren(node.content, fresh.content);
  else morphChildren(node, fresh);
  if (node.matches("input, select") && node.value !== value) node.value = value;
  if (node.matches("input")) node.checked = checked;
}

/** Morphs each element that matches `selector` into the element with the same id in `fresh`. */
export function morphRegions(root, fresh, selector) {
  for (const region of root.querySelectorAll(selector)) {
    const update = fresh.querySelector(`#${region.id}`);
    if (update) morph(region, update);
  }
}

/** Shows each part that matches `selector` if `isShown` holds for its data, and hides the others. */
export function showParts(root, selector, isShown) {
  for (const part of root.querySelectorAll(selector)) part.hidden = !isShown(part.dataset);
}

/** The words of the parts that match `selector`, but for those on a hidden screen. */
export const wordsOf = (root, selector) =>
  [...root.querySelectorAll(selector)]
    .filter((part) => !part.closest("[hidden]"))
    .map((part) => part.textContent.replace(/\s+/g, " ").trim());

export function announce(words) {
  document.getElementById("announcer").textContent = words;
}

/** Runs `change`, then reads out what is new under `root`. */
export function announcing(root, change) {
  const before = wordsOf(root, "[data-announce]");
  change();
  const fresh = wordsOf(root, "[data-announce]").filter((words) => !before.includes(words));
  if (fresh.length) announce(fresh.join(". "));
}
