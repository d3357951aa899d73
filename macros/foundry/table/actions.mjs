/** The buttons, and the questions that some of them ask before their line is sent. */

import { die } from "./dice.mjs";
import { h } from "./dom.mjs";
import { Form, keyOf } from "./form.mjs";
import { card } from "./pieces.mjs";

/** @typedef {import("./view.mjs").Button} Button */
/** @typedef {import("./view.mjs").Pick} Pick */

const TYPED = ["amount", "name", "text"];
const MARKED = ["dice", "several"];

/** @param {Button} button */
const marks = (button) => ({ "data-group": button.group, "data-line": button.line, "data-label": button.label });

/** @param {Pick} pick */
function piece({ label, value, sides }) {
  if (sides === null) return label;
  return sides || /^-?\d+$/.test(label) ? die({ sides, label, face: Number(value), is_secret: false }) : card(label);
}

/** @param {string} label Such as `25 gp`, whose number is stamped larger than its coin's name. */
const stamped = (label) => label.split(/ (.*)/, 2).map((part, place) => h(place ? "small" : "b", {}, part, " "));

export class Actions {
  isDisabled = false;
  /** @type {Map<string, Form>} */
  #forms = new Map();
  /** The key of the button that has been pressed, and is asking its questions. */
  #open = "";
  /** @type {{form: Form, open: string} | null} The last one that was sent, as it stood, if it ended in something typed. */
  #typed = null;
  #host;

  /** @param {{send: (line: string, request: string) => boolean, redraw: (focus?: string) => void}} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Button[]} buttons All that the latest view offers. */
  renew(buttons) {
    const offered = new Map(buttons.map((button) => [keyOf(button), button]));
    for (const [key, form] of this.#forms) {
      const button = offered.get(key);
      if (button) form.renew(button);
      else this.#forms.delete(key);
    }
    if (!this.#forms.has(this.#open)) this.#open = "";
  }

  /** @returns {boolean} Whether a question was open. */
  close() {
    const [wasOpen, line] = [Boolean(this.#open), this.#forms.get(this.#open)?.button.line ?? ""];
    this.#forms.delete(this.#open);
    this.#open = "";
    if (wasOpen) this.#host.redraw(`button[data-line="${CSS.escape(line)}"]`);
    return wasOpen;
  }

  /** @returns {boolean} Whether the last line had something typed in it, which is now back to be mended. */
  reopenTyped() {
    if (!this.#typed) return false;
    const { form, open } = this.#typed;
    this.#forms.set(keyOf(form.button), form);
    this.#open = open;
    this.#typed = null;
    return true;
  }

  /**
   * The buttons, or else the question of the one among them that has been pressed.
   * @param {Button[]} buttons
   * @param {Button} [laidOut] One whose picks are shown without a press.
   */
  list(buttons, laidOut) {
    const open = buttons.find((button) => keyOf(button) === this.#open);
    if (open) return h("div.actions", {}, this.#question(this.#formOf(open), true));
    const drawn = (/** @type {Button} */ button) =>
      button === laidOut ? this.#question(this.#formOf(button), false) : this.#button(button);
    return buttons.length > 0 && h("div.actions", {}, buttons.map(drawn));
  }

  /** @param {Button} button */
  #formOf(button) {
    const form = this.#forms.get(keyOf(button)) ?? new Form(button);
    this.#forms.set(keyOf(button), form);
    return form;
  }

  /** @param {Button} button */
  #button(button) {
    const click = () => {
      this.#typed = null;
      if (!button.fields.length) return this.#host.send(button.line, button.request);
      this.#open = keyOf(button);
      this.#host.redraw("[data-open] .ask");
    };
    return h(
      "button.action",
      { key: keyOf(button), type: "button", ...marks(button), disabled: this.isDisabled, on: { click } },
      h("span.label", {}, button.label),
      button.note && h("small.note", {}, " ", button.note),
      button.about && h("small", {}, " ", button.about),
    );
  }

  /**
   * @param {Form} form
   * @param {{label: string, value: string}} answer
   */
  #answer(form, answer) {
    if (!answer.value) return;
    if (!form.isOnLastField) {
      form.answer(answer);
      return this.#host.redraw("[data-open] .ask");
    }
    const typed = answer.label === form.draft.trim() ? { form, open: this.#open } : null;
    if (!this.#host.send(form.lineWith(answer.value), form.button.request)) return;
    this.#typed = typed;
    this.#forms.delete(keyOf(form.button));
    this.#open = "";
    this.#host.redraw();
  }

  /**
   * @param {Form} form
   * @param {boolean} isOpen
   */
  #question(form, isOpen) {
    const { button, field, answers } = form;
    const isMarkable = MARKED.includes(field.kind);
    const lastWord = isOpen && !isMarkable ? "OK" : button.label;
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#answer(form, form.gathered);
    };
    const back = () => {
      if (!answers.length) return this.close();
      form.back();
      this.#host.redraw("[data-open] .ask");
    };
    const asked = field.kind === "dice" ? "which ones" : field.label;
    const soFar = [button.label, ...answers.map((answer) => answer.label)].join(" · ");
    const confirm = { type: "submit", disabled: this.isDisabled || !form.gathered.value };
    return h(
      "form.question",
      { key: keyOf(button), ...marks(button), "data-open": isOpen, "data-kind": field.kind, on: { submit } },
      isOpen &&
        h(
          "div.asking",
          {},
          h("button.back", { type: "button", on: { click: back } }, answers.length ? "Back" : "Cancel"),
          h("p.ask", { tabindex: -1 }, h("b", {}, soFar), `: ${asked}`, button.note && h("small", {}, button.note)),
        ),
      field.kind === "dice" && h("p.hint", {}, `Tap the ones you want, and then ${button.label}.`),
      h(
        "div.picks",
        { key: String(answers.length), role: "group", "aria-label": `${soFar}: ${asked}` },
        form.picks.map((pick, place) => this.#pick(form, pick, place)),
        h(
          "span.entry",
          {},
          TYPED.includes(field.kind) && this.#input(form),
          (isMarkable || TYPED.includes(field.kind)) &&
            h("button.confirm", confirm, form.isOnLastField ? lastWord : "Next"),
        ),
      ),
    );
  }

  /**
   * @param {Form} form
   * @param {Pick} pick
   * @param {number} place
   */
  #pick(form, pick, place) {
    const isMarkable = MARKED.includes(form.field.kind);
    const isCoin = form.field.kind === "amount" && /^\d/.test(pick.label);
    const click = () => {
      if (!isMarkable) return this.#answer(form, pick);
      if (!form.marked.delete(place)) form.marked.add(place);
      this.#host.redraw();
    };
    return h(
      isCoin ? "button.pick.coin" : "button.pick",
      {
        key: pick.value,
        type: "button",
        "data-pick": pick.value,
        "aria-pressed": isMarkable && String(form.marked.has(place)),
        disabled: this.isDisabled,
        on: { click },
      },
      isCoin ? stamped(pick.label) : piece(pick),
    );
  }

  /** @param {Form} form */
  #input(form) {
    const input = (/** @type {{target: HTMLInputElement}} */ event) => {
      form.draft = event.target.value;
      this.#host.redraw();
    };
    const { label, picks } = form.field;
    const attributes = { "aria-label": label, placeholder: picks.length ? "other" : "", autocomplete: "off" };
    return h("input", { ...attributes, live: form.draft, on: { input } });
  }
}
