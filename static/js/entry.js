// The entry form. Every step and preview is drawn by the server; this keeps them in order.
import { changesSince, fieldsOf, fill } from "./fields.js";
import { Keypad } from "./keypad.js";
import { announce, announcing, fingerLifted, replaceRegions } from "./regions.js";
import { ask } from "./request.js";

const SAVING = ["save", "anyway", "redeal", "theirs", "mine", "both"];
const PREVIEW_MS = 120;

export class Entry {
  #host;
  #owner;
  #keypad;
  #steps = Promise.resolve();
  #previewTimer;
  // Grows whenever the form changes, which outdates any preview on its way.
  #version = 0;

  /** The owner gives `token()`, `remember(fields)` and `save(fields)`. */
  constructor(host, owner) {
    this.#host = host;
    this.#owner = owner;
    this.#keypad = new Keypad(host);
    host.addEventListener("input", ({ target }) => this.#edited(target));
    host.addEventListener("submit", (event) => {
      event.preventDefault();
      this.take(event.submitter?.value ?? "save");
    });
  }

  get form() {
    return this.#host.querySelector("form.entry");
  }

  get fields() {
    return { ...fieldsOf(this.form), csrf_token: this.#owner.token() };
  }

  open(form, fields = {}) {
    fill(form, fields);
    this.#version++;
    this.#host.replaceChildren(form);
    this.#keypad.attach();
    this.#focus();
  }

  close() {
    this.#version++;
    this.#host.replaceChildren();
  }

  /** Steps wait for each other, so that quick taps all count, in their order. */
  take(step) {
    const saving = SAVING.includes(step.split(" ")[0]);
    if (saving && (this.busy || !this.#complete(step))) return;
    if (saving) this.busy = true;
    clearTimeout(this.#previewTimer);
    this.#steps = this.#steps.then(() => {
      if (!this.form) return;
      if (!saving) return this.#redraw(step);
      this.#version++;
      this.busy = true;
      this.#owner.save({ ...this.fields, do: step });
    });
  }

  get busy() {
    return this.form?.getAttribute("aria-busy") === "true";
  }

  set busy(busy) {
    this.form?.setAttribute("aria-busy", busy);
  }

  /** Shows the server's answer, keeping whatever was typed since `sent`. */
  show(answer, sent = this.fields, step = null) {
    if (!answer?.form) return this.#say(answer?.reason ?? this.form.dataset.offline);
    const typedSince = changesSince(sent, this.fields);
    const pressed = document.activeElement.closest("button")?.value;
    const caret = this.#keypad.caret;
    const sameView = this.#viewOf(answer.form) === this.#viewOf(this.form);
    const verdicts = (form) => form.querySelector("#declared")?.textContent;
    const newVerdicts = verdicts(answer.form) !== verdicts(this.form);
    const scrolled = this.form.querySelector(".scroll").scrollTop;
    answer.form.querySelector("#more").open ||= this.form.querySelector("#more").open;
    fill(answer.form, typedSince);
    this.#version++;
    announcing(this.#host, () => this.#host.replaceChildren(answer.form));
    this.#keypad.attach(sameView ? caret : null);
    if (sameView) this.form.querySelector(".scroll").scrollTop = scrolled;
    else window.scrollTo(0, 0);
    this.#focus(sameView ? pressed : null);
    if (newVerdicts && step !== "show") this.#reveal("#declared", "#declared .ask");
    this.#owner.remember(this.fields);
  }

  #viewOf(form) {
    return form.querySelector(".view:not([hidden])").dataset.view;
  }

  #focus(pressed) {
    const view = this.form.querySelector(".view:not([hidden])");
    const again = [...view.querySelectorAll("button:enabled")].find((b) => b.value === pressed);
    const question = view.querySelector("[data-question] button");
    const field = view.querySelector("input.current");
    const target = question || (pressed && again) || field || view.querySelector("h1");
    target.focus({ preventScroll: true });
    this.#reveal(".rows", "input.current", "[data-question]");
  }

  /** Where not all of these fit on the screen, the later ones win. */
  #reveal(...selectors) {
    for (const selector of selectors) {
      this.form.querySelector(selector)?.scrollIntoView({ block: "nearest" });
    }
  }

  async #redraw(step) {
    const { form, fields } = this;
    const answer = await ask(form.action, { fields: { ...fields, do: step } });
    await fingerLifted();
    if (this.form === form) this.show(answer, fields, step);
  }

  #edited(control) {
    this.#version++;
    this.#owner.remember(this.fields);
    clearTimeout(this.#previewTimer);
    // Another dealer changes the order of the fields, and a choice may change a counted pile's sum.
    const recount = control.type === "radio" && this.form.querySelector('.used[value="view pile"]');
    if (control.name === "dealer" || recount) this.take("show");
    else this.#previewTimer = setTimeout(() => this.#preview(), PREVIEW_MS);
  }

  async #preview() {
    const version = this.#version;
    if (!this.form) return;
    const answer = await ask(this.form.action, { fields: { ...this.fields, do: "show" } });
    await fingerLifted();
    if (version !== this.#version) return;
    if (!answer?.form) return this.show(answer);
    announcing(this.#host, () => replaceRegions(this.#host, answer.form, "[data-preview]"));
  }

  /** An entry with a gap in it should not wait in the outbox, only to come back. */
  #complete(step) {
    if (step === "save" && !this.fields.taker && this.form.querySelector(".taker:not([hidden])")) {
      this.#say(this.form.dataset.noTaker);
      return false;
    }
    const empty = this.#keypad.fields.find((field) => !field.value.trim());
    if (step !== "save" || !empty || this.fields.mode !== "counts") return true;
    this.#say(this.form.dataset.incomplete);
    this.#keypad.moveTo(empty);
    return false;
  }

  #say(words) {
    this.busy = false;
    this.#version++;
    clearTimeout(this.#previewTimer);
    for (const stale of this.form.querySelectorAll(".rows [data-preview]")) stale.textContent = "";
    this.form.querySelector(".view:not([hidden]) .status").textContent = words;
    announce(words);
  }
}
