// Bringing parts of the page up to date in place, so that focus, scrolling and a finger on its way
// to a button are not disturbed.

function morphChildren(parent, fresh) {
  const wanted = [...fresh.childNodes];
  for (const [index, node] of wanted.entries()) {
    const present = parent.childNodes[index];
    if (!present) parent.append(node);
    else if (present.nodeName === node.nodeName && present.id === node.id) morph(present, node);
    else present.replaceWith(node);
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

/** Morphs each element that matches `selector` into its namesake in `fresh`. */
export function morphRegions(root, fresh, selector) {
  for (const region of root.querySelectorAll(selector)) {
    const update = fresh.querySelector(`#${region.id}`);
    if (update) morph(region, update);
  }
}
