// Updates parts of the page in place, so that focus, scrolling and a tap are not disturbed,
// and tells a screen reader what has changed.

function morphChildren(parent, fresh) {
  const wanted = [...fresh.childNodes];
  for (const [index, node] of wanted.entries()) {
    const existing = parent.childNodes[index];
    if (!existing) parent.append(node);
    else if (existing.nodeName === node.nodeName && existing.id === node.id) morph(existing, node);
    else existing.replaceWith(node);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

export function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  const { value, checked } = fresh;
  if (node.open) fresh.setAttribute("open", "");
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const inner = (element) => (element.nodeName === "TEMPLATE" ? element.content : element);
  morphChildren(inner(node), inner(fresh));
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

const announcements = (root) =>
  [...root.querySelectorAll("[data-announce]")].map((part) =>
    part.textContent.replace(/\s+/g, " ").trim(),
  );

export function announce(words) {
  document.getElementById("announcer").textContent = words;
}

/** Runs `change`, then reads out what is new under `root`, or everything, if `readAll`. */
export function announcing(root, change, readAll = false) {
  const before = announcements(root);
  change();
  const after = announcements(root);
  const fresh = after.filter((words) => !before.includes(words));
  if (fresh.length) announce((readAll ? after : fresh).join(". "));
}
