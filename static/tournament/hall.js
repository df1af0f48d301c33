// Turns the pages of the hall's screen. How many there are depends on the screen's shape.
const TURN_MS = 10000;

const $ = (selector) => document.querySelector(selector);
const isPaused = () => $("#pause").getAttribute("aria-pressed") === "true";

// A section's id and a page within it, so that an update does not lose the place.
let place = {};
let stage = $("#slides").dataset.stage;
let timer;

function pagesOf(section) {
  section.hidden = false;
  const list = section.querySelector(".flow");
  const last = list.lastElementChild?.getBoundingClientRect().left ?? 0;
  const { left, width } = list.getBoundingClientRect();
  const count = Math.max(Math.floor((last - left) / width), 0) + 1;
  return Array.from({ length: count }, (_, page) => ({ id: section.id, page }));
}

function show(step = 0) {
  const sections = [...document.querySelectorAll("#slides section")];
  const pages = sections.flatMap(pagesOf);
  const found = pages.findIndex(({ id, page }) => id === place.id && page === place.page);
  const index = (Math.max(found, 0) + step + pages.length) % pages.length;
  place = pages[index];
  for (const section of sections) section.hidden = section.id !== place.id;
  $(`#${place.id} .flow`).style.setProperty("--page", place.page);
  $("#page-number").textContent = `${index + 1} / ${pages.length}`;
  $(".turning").hidden = pages.length === 1;
}

function turn(step) {
  show(step);
  clearTimeout(timer);
  if (!isPaused()) timer = setTimeout(turn, TURN_MS, 1);
}

function togglePause() {
  $("#pause").setAttribute("aria-pressed", !isPaused());
  turn(0);
}

// A presenter's remote sends Page Up and Page Down.
const STEPS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

document.addEventListener("keydown", ({ key, target }) => {
  if (key in STEPS) turn(STEPS[key]);
  else if (key === " " && !target.closest("button")) togglePause();
});
document.addEventListener("click", ({ target }) => {
  if (target.id === "pause") togglePause();
  else if (!target.closest("a")) turn(target.id === "earlier" ? -1 : 1);
});
document.addEventListener("live:shown", () => {
  if (stage === $("#slides").dataset.stage) return show();
  // A new seating and a complete ranking are read from the top.
  stage = $("#slides").dataset.stage;
  place = {};
  turn(0);
});
window.addEventListener("resize", () => show());
turn(0);
