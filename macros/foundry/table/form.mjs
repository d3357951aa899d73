/** A button whose fields are being filled in, one after another. */

/** @typedef {import("./view.mjs").Button} Button */

/** @param {Button} button Is the same button in the next view if it has the same key there. */
export const keyOf = (button) => `${button.group} ${button.line}`;

export class Form {
  /** @type {{label: string, value: string}[]} One for each field that is done. */
  answers = [];
  /** @type {Set<number>} Which picks are marked, in a field that takes several. */
  marked = new Set();
  draft = "";

  /** @param {Button} button */
  constructor(button) {
    this.button = button;
  }

  get field() {
    return this.button.fields[this.answers.length];
  }

  /** Only those that can still end in something that is allowed. */
  get picks() {
    if (!this.button.allowed.length) return this.field.picks;
    const open = new Set(this.#combinations().map((values) => values[this.answers.length]));
    return this.field.picks.filter((pick) => open.has(pick.value));
  }

  get isOnLastField() {
    return this.answers.length === this.button.fields.length - 1;
  }

  /** @param {string} last The value of the last field. */
  lineWith(last) {
    const values = [...this.answers.map((answer) => answer.value), last];
    return this.button.line.replaceAll("{}", () => values.shift() ?? "");
  }

  /** @param {Button} button As the latest view has it. Answers that it rules out are dropped. */
  renew(button) {
    const offered = () => JSON.stringify(this.field.picks);
    const before = offered();
    this.button = button;
    if (button.allowed.length && !this.#combinations().length) this.answers = [];
    if (offered() !== before) this.marked.clear();
  }

  /** @param {{label: string, value: string}} answer */
  answer(answer) {
    this.answers.push(answer);
    this.marked.clear();
    this.draft = "";
  }

  back() {
    this.answers.pop();
    this.marked.clear();
    this.draft = "";
  }

  /** What is marked or typed, as one answer. Its value is empty if there is nothing yet. */
  get gathered() {
    const { kind, picks } = this.field;
    const marked = picks.filter((_, place) => this.marked.has(place)).map((pick) => pick.value);
    const label = marked.join(kind === "dice" ? " " : ", ") || this.draft.trim();
    return { label, value: kind === "name" && label ? `"${label.replaceAll('"', "'")}"` : label };
  }

  #combinations() {
    return this.button.allowed.filter((values) => this.answers.every(({ value }, place) => values[place] === value));
  }
}
