// The on-page keypad. The fields stay real inputs, for a hardware keyboard or a screen reader.

// A counted pile stands in the placeholder.
export const isEmpty = (field) => !(field.value.trim() || field.placeholder);

export class Keypad {
  #host;

  /** `moved` is called when typing would go on in another field. */
  constructor(host, moved) {
    this.#host = host;
    host.addEventListener("focusin", ({ target }) => {
      if (!this.fields.includes(target) || target === this.current) return;
      this.#makeCurrent(target);
      moved();
    });
    // The field keeps the focus, and with it the selection that the first digit replaces.
    host.addEventListener("mousedown", (event) => {
      if (event.target.closest("[data-keypad] button")) event.preventDefault();
    });
    host.addEventListener("click", ({ target }) => {
      const key = target.closest("[data-key]")?.dataset.key;
      if (key) this.#press(key);
      if (target.closest("[data-next]")) this.#next();
      if (this.fields.includes(target)) target.select();
      if (target.closest("[data-next], .column")) moved();
    });
    host.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.fields.slice(0, -1).includes(event.target)) {
        event.preventDefault();
        this.#next();
        moved();
      }
    });
    host.addEventListener("input", () => this.#offerKeys());
  }

  /** In counting order. On the screen they stand in the board's. */
  get fields() {
    const { elements } = this.#host.querySelector("form.entry");
    const people = this.#host.querySelector(".columns").dataset.order.trim().split(" ");
    return people.map((person) => elements[`points-${person}`]).filter((f) => f && !f.hidden);
  }

  get current() {
    return this.#host.querySelector("input.current");
  }

  /** Where typing would go on. */
  get caret() {
    const { current } = this;
    if (!current) return null;
    const place = this.fields.indexOf(current);
    const { name, selectionStart: start, selectionEnd: end } = current;
    return { name, place, start, end };
  }

  /** Readies a newly drawn form, at the `caret` or else the first empty field. */
  attach(caret) {
    const { fields } = this;
    for (const field of fields) field.inputMode = "none";
    const first = fields.find(isEmpty) ?? fields[0];
    // Another dealer changes the order. A number keeps the caret, and otherwise its place does.
    const typing = fields.find((each) => each.name === caret?.name && each.value);
    const field = typing ?? fields[caret?.place] ?? first;
    if (!field) return;
    this.#makeCurrent(field);
    // Or a key would type into one field, and the keypad into another.
    if (fields.includes(document.activeElement)) field.focus({ preventScroll: true });
    const keepsPlace = field === typing && caret.end > 0;
    field.setSelectionRange(
      keepsPlace ? caret.start : 0,
      keepsPlace ? caret.end : field.value.length,
    );
  }

  moveTo(field) {
    this.#makeCurrent(field);
    field.focus();
    field.select();
    this.reveal();
  }

  /** Keeps the number being typed in sight, unless the user has gone on to something else. */
  reveal() {
    const { current } = this;
    if (current === document.activeElement) current.scrollIntoView({ block: "nearest" });
  }

  #makeCurrent(field) {
    this.current?.classList.remove("current");
    field.classList.add("current");
    this.#host.querySelector("[data-whose]").textContent = `${field.labels[0].textContent}:`;
    this.#offerKeys();
  }

  #offerKeys() {
    const { fields, current } = this;
    if (!current) return;
    for (const field of fields) {
      field.classList.toggle("long", (field.value || field.placeholder).length > 3);
    }
    const last = current === fields.at(-1);
    const allFilled = !fields.some(isEmpty);
    const next = this.#host.querySelector("[data-next]");
    next.hidden = last;
    next.classList.toggle("primary", !allFilled);
    this.#host.querySelector(".go [name=do]").hidden = !(last || allFilled);
  }

  #next() {
    const { fields } = this;
    this.moveTo(fields[fields.indexOf(this.current) + 1] ?? this.current);
  }

  #press(key) {
    const field = this.current;
    let { selectionStart: start, selectionEnd: end } = field;
    field.focus();
    if (key === "erase" && start === end) start = Math.max(start - 1, 0);
    // A plus adds to a selected number instead of replacing it.
    if (key === "+") start = end;
    field.setRangeText(key === "erase" ? "" : key, start, end, "end");
    this.reveal();
    field.scrollLeft = field.scrollWidth;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
