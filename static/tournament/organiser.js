// The organiser's pages: ticks, moves and results are sent in place, and the grid follows the keyboard.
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
  const isOurPage = answer?.page.body.matches(".organiser");
  trouble.textContent = isOurPage ? "" : (answer?.reason ?? trouble.dataset.offline);
  return isOurPage && answer.page;
}

async function sendInPlace(event) {
  const { submitter: button, target: form } = event;
  if (!button || button.matches("[data-leaves]")) return;
  event.preventDefault();
  const address = button.getAttribute("formaction") ?? form.action;
  const page = await post(address, [...new FormData(form), [button.name, button.value]]);
  if (page) showPage(page);
}

/** The organiser's eyes are on the paper, so a query waits here and never takes the focus. */
function listQueries() {
  const line = document.getElementById("queried");
  const queries = [...grid.querySelectorAll(".result .refusal")];
  const rows = queries.map((query) => query.closest(".result").dataset.table);
  line.textContent = rows.length ? `${line.dataset.rows} ${rows.join(", ")}` : "";
}

function enter(row) {
  row?.scrollIntoView({ block: "center" });
  (row ? cellsOf(row)[0] : goTo).select();
}

async function save(row) {
  const controls = () => [...row.querySelectorAll("input, [name^=queried]")];
  const fields = () => controls().map(({ name, value }) => [name, value]);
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
  listQueries();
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

document.querySelector("[data-in-place]")?.addEventListener("submit", sendInPlace);
document.querySelector("[data-read-again]")?.addEventListener("change", ({ target }) => {
  target.form.elements.by_columns.click();
});
document.querySelector(".read")?.addEventListener("input", ({ target, currentTarget: list }) => {
  if (target.name === "name")
    target.parentNode.querySelector("[name=wanted]").checked = !!target.value;
  document.getElementById("ticked").textContent = list.querySelectorAll(":checked").length;
});
followDraws();
if (grid) {
  listQueries();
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
