/** The pieces that the GM's bar and window are made of. */

import { element } from "../markup.mjs";

/**
 * @param {string} label
 * @param {() => unknown} pressed
 */
export function button(label, pressed) {
  return Object.assign(element("button", "button", label), { type: "button", onclick: pressed });
}

/** @param {(Node | string)[]} children */
export function row(...children) {
  return element("div", "row", ...children);
}

/**
 * Leaves the children alone if they are the same, so that the focus and a press in progress are not lost.
 * @param {Element} parent
 * @param {(Node | false)[]} children
 */
export function fill(parent, children) {
  const wanted = children.filter((child) => child !== false);
  const isSame = wanted.length === parent.childNodes.length && wanted.every((child, n) => child === parent.childNodes[n]);
  if (!isSame) parent.replaceChildren(...wanted);
}

/** Where a page of the window gives its answers, and asks before it does something drastic. */
export class Answers {
  element = Object.assign(element("div", "answer"), { role: "status" });

  /** @param {() => Promise<string | void>} work Gives what to say. */
  async run(work) {
    this.#show("busy", "Working…");
    try {
      this.#show("done", (await work()) ?? "");
    } catch (error) {
      this.#show("refused", error instanceof Error ? error.message : String(error));
    }
  }

  /**
   * @param {string} question
   * @param {string} yes
   * @param {() => Promise<string | void>} work
   */
  ask(question, yes, work) {
    const cancel = button("Cancel", () => this.#show("done", ""));
    const confirm = button(yes, () => this.run(work));
    this.#show("asking", question);
    this.element.append(row(confirm, cancel));
    cancel.focus();
  }

  /**
   * @param {string} state
   * @param {string} text
   */
  #show(state, text) {
    this.element.dataset.state = state;
    this.element.textContent = text;
  }
}
