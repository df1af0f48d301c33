// A form's values as a plain object, and back.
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
