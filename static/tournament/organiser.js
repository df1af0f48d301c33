// The organiser's pages: ticks and results are saved in place, and the grid follows the keyboard.
import { showPage } from "../js/sync/live.js";
import { request } from "../js/sync/request.js";

const grid = document.getElementById("results");
const goTo = document.getElementById("go-to");
const cellsOf = (row) => [...row.querySelectorAll(".typed-totals input")];
// A row that is being typed in is taken out of the live updates, until it has been saved.
const unsaved = () => grid?.querySelector(".result:not([data-live])");
const drawn = () => document.getElementById("next")?.dataset.drawn;

async function post(url, fields) {
  const answer = await request(url, { fields });
  const trouble = document.getElementById("trouble");
  const isOurPage = answer?.page.body.dataset.stamp;
  if (!isOurPage) trouble.textContent = answer?.reason ?? trouble.dataset.offline;
  return isOurPage && answer.page;
}

async function tick(event) {
  const { submitter: button, target: form } = event;
  if (!button) return;
  event.preventDefault();
  const fields = { csrf_token: form.elements.csrf_token.value, [button.name]: button.value };
  const page = await post(button.formAction, fields);
  if (page) showPage(page);
}

function enter(row) {
  row?.scrollIntoView({ block: "center" });
  (row ? cellsOf(row)[0] : goTo).select();
}

async function save(row) {
  const fields = () => [...row.querySelectorAll("input")].map(({ name, value }) => [name, value]);
  const sent = fields();
  goTo.value = "";
  goTo.focus({ preventScroll: true });
  const page = await post(grid.action, [...sent, ["csrf_token", grid.elements.csrf_token.value]]);
  if (!page) return;
  if (String(fields()) === String(sent)) row.dataset.live = "";
  const wasOut = row.matches(".out");
  showPage(page);
  // With the last result in, the next thing to do is at the top.
  if (wasOut && !grid.querySelector(".out") && !unsaved()) window.scrollTo(0, 0);
  if (row.querySelector(".refusal") && document.activeElement === goTo && !goTo.value) enter(row);
}

function onEnter(event) {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input")) return;
  event.preventDefault();
  if (target === goTo) {
    const number = Number.parseInt(goTo.value, 10);
    return enter(grid.querySelector(number ? `[data-table="${number}"]` : ".out[data-live]"));
  }
  const row = target.closest(".result");
  const next = cellsOf(row)[cellsOf(row).indexOf(target) + 1];
  if (next) next.select();
  else save(row);
}

function followDraws() {
  const shown = drawn();
  document.addEventListener("live:shown", () => {
    const typing = unsaved() || document.querySelector("textarea")?.value;
    if (drawn() !== shown && !typing) location.reload();
  });
}

document.querySelector("[data-in-place]")?.addEventListener("submit", tick);
followDraws();
if (grid) {
  let submitting = false;
  grid.addEventListener("keydown", onEnter);
  grid.addEventListener("input", ({ target }) => {
    target.closest(".result")?.removeAttribute("data-live");
  });
  grid.addEventListener("submit", () => {
    submitting = true;
  });
  window.addEventListener("beforeunload", (event) => {
    if (unsaved() && !submitting) event.preventDefault();
  });
}
