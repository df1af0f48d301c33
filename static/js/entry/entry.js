// The entry form. The server draws every step and preview; this keeps them in order.
import { changesSince, fieldsOf, fill } from "../page/forms.js";
import { announce, announcing, morph, morphRegions } from "../page/update.js";
import { request } from "../sync/request.js";
import { Keypad } from "./keypad.js";
import { movedCaret, movedFields } from "./players.js";

const PREVIEW_MS = 120;

export class Entry {
  #host;
  #owner;
  #keypad;
  #queue = Promise.resolve();
  // The last tapped step. Save waits for that, but not for a redraw.
  #tapped = Promise.resolve();
  #previewTimer;
  // Increases whenever the form changes, so that a late preview is ignored.
  #version = 0;
  // Increases on opening, closing and saving, so that every late answer is ignored.
  #generation = 0;

  /** The owner gives `token()`, `remember(draft)` and `save(fields)`. */
  constructor(host, owner) {
    this.#host = host;
    this.#owner = owner;
    this.#keypad = new Keypad(host, () => this.#remember());
    host.addEventListener("input", ({ target }) => this.#edited(target));
    host.addEventListener("click", ({ target }) => {
      if (target.closest("[data-shut]")) this.form.querySelector("#more").open = false;
    });
    // Enter on a suit would otherwise save the deal.
    host.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target.type !== "radio") return;
      event.preventDefault();
      event.target.click();
    });
    // Not "submit", before which the browser reads the whole form for autofill. Enter clicks too.
    host.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (button?.type !== "submit" || button.hasAttribute("formaction")) return;
      event.preventDefault();
      if ("saves" in button.dataset) this.save(button.value);
      else this.#tap(button);
    });
  }

  get form() {
    return this.#host.querySelector("form.entry");
  }

  get fields() {
    return { ...fieldsOf(this.form), csrf_token: this.#owner.token() };
  }

  get busy() {
    return this.form?.getAttribute("aria-busy") === "true";
  }

  set busy(busy) {
    this.form?.setAttribute("aria-busy", busy);
  }

  /** Whether it shows why it was not saved, which a redraw would remove. */
  get refused() {
    return this.form.querySelector("[data-reason]") !== null;
  }

  set #outdated(outdated) {
    this.#host.classList.toggle("outdated", outdated);
  }

  /** `draft` is what the owner was last asked to remember: the fields, and the caret. */
  open(form, draft = {}) {
    fill(form, draft);
    form.dataset.mode = fieldsOf(form).mode;
    this.#generation++;
    this.#host.replaceChildren(form);
    this.#outdated = false;
    this.#keypad.attach(draft.caret);
    this.#focus();
  }

  close() {
    this.#generation++;
    this.#host.replaceChildren();
  }

  /** Draws the form anew. With `share`, its taker, trumps and melds go to the other clients. */
  redraw(share) {
    this.#enqueue(this.form.dataset[share ? "show" : "look"]);
  }

  /** Steps wait for each other, so that quick taps all count, in their order. */
  take(step) {
    this.#tapped = this.#enqueue(step);
    return this.#tapped;
  }

  async save(command) {
    if (this.busy || !this.#checkComplete(command)) return;
    const generation = this.#generation;
    this.busy = true;
    await this.#tapped;
    if (generation !== this.#generation) return;
    this.#generation++;
    this.busy = true;
    clearTimeout(this.#previewTimer);
    this.#owner.save({ ...this.fields, do: command });
  }

  /** Shows the server's answer, keeping whatever was typed since `sent`. */
  show(answer, sent = this.fields) {
    if (!answer?.form) return this.#showStatus(answer?.reason ?? this.form.dataset.offline);
    const seatings = [this.fields.seats, answer.form.elements.seats.value];
    const caret = movedCaret(this.#keypad.caret, ...seatings);
    const focused = document.activeElement;
    const [asked, command] = [this.#question, focused.name === "do" && focused.value];
    const sameView = answer.form.elements.view.value === this.#view.dataset.view;
    fill(answer.form, movedFields(changesSince(sent, this.fields), ...seatings));
    this.#version++;
    announcing(this.#host, () => morph(this.form, answer.form));
    this.#outdated = false;
    this.#keypad.attach(sameView ? caret : null);
    if (!sameView) window.scrollTo(0, 0);
    const inSight = focused.offsetParent && this.#host.contains(focused);
    const again = [...this.#view.querySelectorAll("button")].find((b) => b.value === command);
    if (!sameView || (this.#question && this.#question !== asked)) this.#focus();
    // The button in the same place may do something else by now.
    else if (again?.offsetParent && !again.disabled) again.focus({ preventScroll: true });
    else if (!inSight) this.#focus(asked ? "#view-melds > .primary" : "h1");
    this.#remember();
  }

  get #view() {
    return this.form.querySelector(".view:not([hidden])");
  }

  get #question() {
    return this.#view.querySelector("[data-question]")?.previousElementSibling.textContent;
  }

  #remember() {
    this.#owner.remember({ ...this.fields, caret: this.#keypad.caret });
  }

  #focus(otherwise = "h1") {
    const choices = ["[data-question] button", "input.current", otherwise, "h1"];
    const target = choices.map((each) => this.#view.querySelector(each)).find(Boolean);
    target.focus({ preventScroll: true });
    (target.closest("[data-question]") ?? target).scrollIntoView({ block: "nearest" });
  }

  async #tap(button) {
    button.classList.add("pending");
    const offline = document.body.classList.contains("offline");
    const toCounts = "toCounts" in button.dataset;
    const answered = !(toCounts && offline) && (await this.take(button.value));
    button.classList.remove("pending");
    if ("recount" in button.dataset && this.form) this.#keypad.moveToHighest();
    if (toCounts && !answered && this.form) this.#backToCounts();
  }

  #backToCounts() {
    for (const view of this.form.querySelectorAll(".view")) {
      view.hidden = view.dataset.view !== "counts";
    }
    fill(this.form, { view: "counts", subject: "" });
    this.#showStatus(this.form.dataset.offline);
    this.#focus();
    this.#remember();
  }

  #enqueue(step) {
    const generation = this.#generation;
    clearTimeout(this.#previewTimer);
    this.#queue = this.#queue.then(async () => {
      if (generation !== this.#generation) return true;
      const { fields } = this;
      const answer = await request(this.form.action, { fields: { ...fields, do: step } });
      if (generation !== this.#generation) return true;
      // What was typed while the answer was on its way has no preview yet.
      const typed = Object.keys(changesSince(fields, this.fields)).some(isCount);
      this.show(answer, fields);
      if (answer && typed) this.#preview();
      return answer !== null;
    });
    return this.#queue;
  }

  #edited(control) {
    this.#version++;
    this.#outdated = true;
    this.form.dataset.mode = this.fields.mode;
    this.#remember();
    clearTimeout(this.#previewTimer);
    if (control.matches("select, [type=radio]")) this.redraw(true);
    else this.#previewTimer = setTimeout(() => this.#preview(), PREVIEW_MS);
  }

  async #preview() {
    const [version, generation, { form }] = [this.#version, this.#generation, this];
    if (!form) return;
    const answer = await request(form.action, {
      fields: { ...this.fields, do: form.dataset.look },
    });
    if (version !== this.#version || generation !== this.#generation) return;
    // With other players, more than the preview has changed.
    if (answer?.form?.elements.seats.value !== this.fields.seats) return this.show(answer);
    announcing(this.#host, () => morphRegions(this.#host, answer.form, "[data-preview]"));
    this.#outdated = false;
    this.#keypad.reveal();
  }

  /** Checked here too, because offline the server could refuse an empty field only much later. */
  #checkComplete(command) {
    const { fields, form } = this;
    if (command !== form.dataset.save) return true;
    if (!fields.taker && form.querySelector(".taker:not([hidden])")) {
      this.#showStatus(form.dataset.noTaker);
      return false;
    }
    const empty = this.#keypad.fields.find((field) => !field.value.trim());
    if (!empty || fields.mode !== "counts") return true;
    this.#showStatus(form.dataset.incomplete);
    this.#keypad.moveTo(empty);
    return false;
  }

  #showStatus(words) {
    this.busy = false;
    this.#outdated = false;
    this.#version++;
    clearTimeout(this.#previewTimer);
    for (const stale of this.form.querySelectorAll(".writes")) stale.textContent = "";
    this.#view.querySelector(".status").textContent = words;
    announce(words);
  }
}

const isCount = (name) => name.startsWith("points-");
