// The start page: tapping known players into the seats, and showing which table the game will join.
import { fieldsOf, fill } from "../js/page/forms.js";
import { morph } from "../js/page/update.js";

const TYPING_PAUSE_MS = 200;

const place = document.getElementById("start-table");
const form = place.closest("form");
const seats = [...form.querySelectorAll(".seats > input")];
const players = [...form.querySelectorAll(".known-players > button")];
let timer;

const plain = (name) => name.trim().toLowerCase();
const seatOf = (player) => seats.find(({ value }) => plain(value) === plain(player.value));
const question = () => new URLSearchParams({ ...fieldsOf(form), csrf_token: "" }).toString();

/** Without an answer nothing is lost: the server decides again when the form is sent. */
async function showTable() {
  const asked = question();
  const response = await fetch(`${place.dataset.url}?${asked}`).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => null));
  if (!text) return;
  if (asked !== question()) return showTable();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(place.id);
  if (!fresh) return;
  morph(place, fresh);
  fill(form, JSON.parse(place.dataset.fields));
}

function follow(delay = 0) {
  for (const player of players) player.setAttribute("aria-pressed", Boolean(seatOf(player)));
  clearTimeout(timer);
  if (seats.some(({ value }) => value) || !place.matches(".unmatched")) {
    timer = setTimeout(showTable, delay);
  }
}

for (const player of players) {
  player.addEventListener("click", () => {
    const taken = seatOf(player);
    const seat = taken ?? seats.find(({ value }) => !value.trim());
    if (!seat) return;
    seat.value = taken ? "" : player.value;
    seat.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

form.addEventListener("input", ({ target, isTrusted }) => {
  if (seats.includes(target)) follow(isTrusted ? TYPING_PAUSE_MS : 0);
  else if (place.contains(target)) follow();
});
addEventListener("pageshow", () => follow());
