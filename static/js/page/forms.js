// Reading and filling forms, and small conveniences for the ordinary ones.
import { session } from "../sync/storage.js";

export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

/** Sets the named fields. An undefined value clears a choice. */
export function fill(form, fields) {
  for (const control of form.querySelectorAll("input[name], select[name]")) {
    if (!(control.name in fields) || control.name === "csrf_token") continue;
    const value = fields[control.name];
    if (["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
    else control.value = value ?? "";
  }
}

/** What differs in `now`, in the form that `fill` takes. */
export function changesSince(before, now) {
  const names = Object.keys({ ...before, ...now }).filter((name) => before[name] !== now[name]);
  return Object.fromEntries(names.map((name) => [name, now[name]]));
}

/** Restores what was typed after a reload. */
function keepTyped(form) {
  const key = `form:${form.method}:${location.pathname}${location.search}`;
  const controls = [...form.querySelectorAll("input:not([type=hidden]), select")];
  const property = ({ type }) => (["radio", "checkbox"].includes(type) ? "checked" : "value");
  // By name and not by place, since the players may come in another order after the reload.
  const idOf = (control) =>
    `${control.name} ${controls.filter(({ name }) => name === control.name).indexOf(control)}`;
  const remember = () =>
    session.put(
      key,
      Object.fromEntries(controls.map((each) => [idOf(each), each[property(each)]])),
    );
  // A table's forms show what is in force, so a change that was left unsaved must not come back.
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (form.querySelector(".refusal")) remember();
  else if (form.autocomplete === "off" && !reloaded) session.remove(key);
  const stored = session.get(key) ?? {};
  for (const control of controls) {
    if (idOf(control) in stored) control[property(control)] = stored[idOf(control)];
  }
  form.addEventListener("input", remember);
  if (form.method === "post") form.addEventListener("submit", () => session.remove(key));
}

/** On a phone, Enter after a name means "next name", not "start the game". */
function stepThroughNames() {
  const names = [...document.querySelectorAll(".seats > input")];
  for (const [index, name] of names.slice(0, -1).entries()) {
    name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !name.value) return;
      event.preventDefault();
      names[index + 1].focus();
    });
  }
}

async function copy(button) {
  const link = document.getElementById(button.dataset.copy);
  link.select();
  // An iPhone selects nothing in a read-only field without this.
  link.setSelectionRange(0, link.value.length);
  const written = await navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  );
  // Plain http has no clipboard API, and a chat's browser refuses it. The old command may still work.
  const { copied, notCopied } = button.dataset;
  button.textContent = written || document.execCommand("copy") ? copied : notCopied;
}

function offerShareSheet() {
  const button = document.querySelector("[data-send]");
  if (!button || !navigator.share) return;
  const text = document.getElementById(button.dataset.send).value;
  button.hidden = false;
  button.addEventListener("click", () => navigator.share({ text }).catch(() => null));
}

/** The menu covers the page, so a tap outside or Escape closes it. */
function closeMenu() {
  const open = () => document.querySelector(".menu[open]");
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (open() && !open().contains(target)) open().open = false;
    });
  }
  document.addEventListener("keydown", ({ key }) => {
    if (!open() || key !== "Escape") return;
    open().querySelector("summary").focus();
    open().open = false;
  });
}

export function enhanceForms() {
  closeMenu();
  offerShareSheet();
  for (const form of document.querySelectorAll("form[data-keep]")) keepTyped(form);
  stepThroughNames();
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.copy) copy(target);
  });
}
