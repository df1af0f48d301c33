// The entry form. The server draws every step and preview; this keeps them in order.
// Choosing the taker and the trumps, and turning to the counts, need no answer from it.
import { changesSince, fieldsOf, fill } from "../page/forms.js";
import { announce, announcing, morph, morphRegions, showParts } from "../page/update.js";
import { request } from "../sync/request.js";
import { isEmpty, Keypad } from "./keypad.js";

const PREVIEW_MS = 120;
const SAVES = ["save", "sure", "anyway", "redeal"];
const READY_VIEWS = ["view board", "view counts", "view more"];

export class Entry {
  #host;
  #owner;
  #keypad;
  #queue = Promise.resolve();
  #unanswered = 0;
  // The last tapped step. Save waits for that, but not for a redraw.
  #tapped = Promise.resolve();
  #previewTimer;
  // Increases whenever the form changes, so that a late preview is ignored.
  #version = 0;
  // Increases on opening and saving, so that every late answer is ignored.
  #generation = 0;
  // Stored fields that the form has no control for, such as the count of a player who has left.
  // They go along until the server has drawn them in.
  #unplaced = {};

  /** The owner gives `token()`, `changed()` and `save(fields)`. It may give `hindrance()`, which
   * says why the server cannot draw this deal yet, and `drawn()`. */
  constructor(host, owner) {
    this.#host = host;
    this.#owner = owner;
    this.#keypad = new Keypad(host, () => owner.changed());
    host.addEventListener("input", ({ target }) => this.#edited(target));
    // Enter on a choice would otherwise save the deal.
    host.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target.type !== "radio") return;
      event.preventDefault();
      event.target.click();
    });
    // Not "submit", before which the browser reads the whole form for autofill. Enter clicks too.
    host.addEventListener("click", (event) => {
      const button = event.target.closest("button[name=do]");
      if (!button) return;
      event.preventDefault();
      this.#press(button);
    });
  }

  get form() {
    return this.#host.querySelector("form.entry");
  }

  get fields() {
    return { ...fieldsOf(this.form), ...this.#unplaced, csrf_token: this.#owner.token() };
  }

  /** What `open` needs to bring it back. */
  get draft() {
    return { ...this.fields, caret: this.#keypad.caret };
  }

  get view() {
    return this.form.elements.view.value;
  }

  get busy() {
    return this.form.getAttribute("aria-busy") === "true";
  }

  get awaitsAnswer() {
    return this.#unanswered > 0;
  }

  /** Whether it shows why it was not saved, which a redraw would remove. */
  get refused() {
    return this.#shown.querySelector("[data-reason]") !== null;
  }

  /** Becomes a copy of the `form`, filled with a `draft`. */
  open(form, { caret, ...draft }) {
    const [before, copy] = [this.view, form.cloneNode(true)];
    fill(copy, draft);
    const placed = fieldsOf(copy);
    this.#unplaced = Object.fromEntries(
      Object.entries(draft).filter(
        ([name, text]) => typeof text === "string" && placed[name] !== text,
      ),
    );
    this.#generation++;
    morph(this.form, copy);
    this.#arrange(caret);
    if (this.view !== before) this.focus();
  }

  turnTo(view) {
    const { subject } = this.fields;
    // Going between the board and the counts changes nothing that the server would draw.
    const isDrawn = !subject && ["board", "counts"].includes(this.view);
    fill(this.form, { view, subject: "" });
    this.#arrange();
    this.focus();
    if (!isDrawn) this.send("show");
  }

  async save(command) {
    if (this.busy || !this.#checkComplete(command)) return;
    const generation = this.#generation;
    this.form.setAttribute("aria-busy", true);
    await this.#tapped;
    if (generation !== this.#generation) return;
    this.#generation++;
    this.form.setAttribute("aria-busy", true);
    clearTimeout(this.#previewTimer);
    this.#owner.save({ ...this.fields, do: command });
  }

  /** Shows the server's answer, keeping whatever was typed or chosen since `sent`. */
  show(answer, sent = this.fields) {
    if (!answer?.form) return this.#showStatus(answer?.reason ?? this.form.dataset.offline);
    const [view, asked, caret] = [this.view, this.#question, this.#keypad.caret];
    const focused = document.activeElement;
    const command = focused.name === "do" && focused.value;
    fill(answer.form, changesSince(sent, this.fields));
    this.#unplaced = {};
    announcing(this.#host, () => {
      morph(this.form, answer.form);
      this.#arrange(this.view === view ? caret : null);
    });
    const again = [...this.#shown.querySelectorAll("button")].find((b) => b.value === command);
    if (this.view !== view || (this.#question && this.#question !== asked)) this.focus();
    // The button in the same place may do something else by now.
    else if (again?.offsetParent && !again.disabled) again.focus({ preventScroll: true });
    else if (command || (asked && !this.#question)) this.focus();
  }

  get #shown() {
    return this.form.querySelector(".view:not([hidden])");
  }

  get #question() {
    return this.#shown.querySelector("[data-question]")?.previousElementSibling.textContent;
  }

  #press(button) {
    const [verb, choice] = button.value.split(" ");
    if (SAVES.includes(verb)) this.save(button.value);
    else if (READY_VIEWS.includes(button.value)) this.turnTo(choice);
    else if (verb === "taker" || verb === "trump") this.#choose({ [verb]: choice });
    // With no steps, all that there is to take back was chosen here.
    else if (verb === "undo" && !this.fields.steps && !this.awaitsAnswer) {
      this.#choose({ taker: "", trump: "", dealer: "" });
    } else this.#take(button);
  }

  #choose(fields) {
    const focused = document.activeElement;
    fill(this.form, fields);
    this.#arrange(this.#keypad.caret);
    if (!focused.offsetParent) this.focus();
    this.send("show");
  }

  /** Steps wait for each other, so that quick taps all count, in their order. */
  async #take(button) {
    button.classList.add("pending");
    this.#tapped = this.send(button.value, { tapped: true });
    await this.#tapped;
    button.classList.remove("pending");
  }

  /** Has the server take a step, or only draw the form. With "show", its taker, trumps and melds
   * go to the other clients. With "look" they do not. */
  send(step, { tapped } = {}) {
    const generation = this.#generation;
    clearTimeout(this.#previewTimer);
    this.#unanswered++;
    const exchange = async () => {
      if (generation !== this.#generation) return;
      const { fields } = this;
      const answer = await this.#ask({ ...fields, do: step });
      // The board has its own notice about the connection.
      const matters = answer?.form || tapped || this.view === "counts";
      if (generation !== this.#generation || !matters) return;
      // What was typed while the answer was on its way has no preview yet.
      const typed = Object.keys(changesSince(fields, this.fields)).some(isCount);
      this.show(answer, fields);
      if (answer?.form && typed) this.#preview();
    };
    this.#queue = this.#queue.then(exchange).finally(() => this.#unanswered--);
    return this.#queue;
  }

  async #ask(fields) {
    const reason = this.#owner.hindrance?.();
    return reason ? { reason } : await request(this.form.action, { fields });
  }

  /** Shows the parts of the form that its fields call for. */
  #arrange(caret) {
    const { form, fields } = this;
    // A stored draft may be at a view that the server has yet to draw.
    const view = form.querySelector(`#view-${CSS.escape(fields.view)}`) ? fields.view : "board";
    showParts(form, ".view", (part) => part.view === view);
    showParts(form, "[data-if-taker]", (part) => part.ifTaker === fields.taker);
    showParts(form, "[data-if-trump]", (part) => part.ifTrump === fields.trump);
    showParts(form, "[data-if-begun]", () => fields.steps || fields.taker);
    showParts(form, "[data-unless-begun]", () => !(fields.steps || fields.taker));
    for (const button of form.querySelectorAll(".takers [name=do], .trumps [name=do]")) {
      const [name, choice] = button.value.split(" ");
      button.setAttribute("aria-pressed", fields[name] === choice);
    }
    form.querySelector("[data-on-enter]").value = view === "counts" ? "save" : "show";
    const screen = { showing: view, mode: fields.mode ?? "counts", taken: fields.taker !== "" };
    Object.assign(this.#host.dataset, screen);
    this.#version++;
    this.#host.classList.remove("outdated");
    this.#owner.drawn?.();
    if (view === "counts") this.#keypad.attach(caret);
    this.#owner.changed();
  }

  /** A question gets the focus, and none of its answers, so that Enter chooses none. */
  focus() {
    const inSight = (selector) =>
      [...this.#shown.querySelectorAll(selector)].find((p) => p.offsetParent);
    const question = inSight("[data-question]")?.previousElementSibling;
    const target = question ?? inSight("input.current") ?? inSight("h1, .ask");
    if (!target) return;
    if (!target.matches("input")) target.tabIndex = -1;
    window.scrollTo(0, 0);
    target.focus({ preventScroll: true });
    if (this.view !== "board") target.scrollIntoView({ block: "nearest" });
  }

  #edited(control) {
    this.#version++;
    clearTimeout(this.#previewTimer);
    if (control.matches("select, [type=radio]")) return this.#choose({});
    this.#host.classList.add("outdated");
    this.#owner.changed();
    this.#previewTimer = setTimeout(() => this.#preview(), PREVIEW_MS);
  }

  async #preview() {
    const [version, generation] = [this.#version, this.#generation];
    const answer = await this.#ask({ ...this.fields, do: "look" });
    if (version !== this.#version || generation !== this.#generation) return;
    // With other players or other melds, more than the preview has changed.
    const isSame = (name) => answer?.form?.elements[name].value === this.fields[name];
    if (!["seats", "steps"].every(isSame)) return this.show(answer);
    announcing(this.#host, () => morphRegions(this.#host, answer.form, "[data-preview]"));
    this.#host.classList.remove("outdated");
    this.#keypad.reveal();
  }

  /** Checked here too, because offline the server could refuse an empty field only much later. */
  #checkComplete(command) {
    const { fields, form } = this;
    if (command !== "save" || Object.keys(this.#unplaced).some(isCount)) return true;
    const empty = fields.mode !== "card_points" && this.#keypad.fields.find(isEmpty);
    if (fields.taker && !empty) return true;
    this.#showStatus(fields.taker ? form.dataset.incomplete : form.dataset.noTaker);
    if (fields.taker) this.#keypad.moveTo(empty);
    return false;
  }

  #showStatus(words) {
    this.form.removeAttribute("aria-busy");
    this.#host.classList.remove("outdated");
    this.#version++;
    clearTimeout(this.#previewTimer);
    for (const stale of this.form.querySelectorAll(".writes")) stale.textContent = "";
    this.#shown.querySelector(".status").textContent = words;
    announce(words);
  }
}

const isCount = (name) => name.startsWith("points-");
