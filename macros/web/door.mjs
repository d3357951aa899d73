/** Where a player picks a character, and waits for the GM. */

import { part } from "./parts.mjs";

export class Door {
  /** The name that this page waits for, and the start of gm-tools that knows it. */
  #asked = { name: "", link: "" };
  #waits = false;
  #knock;

  /** @param {(name: string) => void} knock */
  constructor(knock) {
    this.#knock = knock;
    part("#waiting button").addEventListener("click", () => this.#ask(""));
    part("#door form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#ask(part("#name", HTMLInputElement).value.trim());
    });
  }

  /**
   * @param {import("./connection.mjs").Doorstep} doorstep
   * @param {string} link
   */
  show({ free, taken, waits_as: waitsAs }, link) {
    const [waited, { name, link: before }] = [this.#waits, this.#asked];
    this.#waits = Boolean(waitsAs);
    this.#asked = { name: waitsAs ? name || waitsAs : name, link };
    if (waited && !waitsAs && name) {
      // A restart forgets who was waiting.
      if (link !== before) this.#ask(name);
      else this.refuse("The GM did not let you in. Have a word with them, and ask again.");
    }
    this.#offer("#free", free);
    this.#offer("#taken", taken);
    part("#door label").textContent = free.length ? "Or give a new name" : "What is your character called?";
    part("#waiting b").textContent = waitsAs;
    part("#asking").hidden = this.#waits;
    part("#waiting").hidden = !this.#waits;
    part("#door").hidden = false;
    if (this.#waits && !waited) part("#waiting").focus();
  }

  hide() {
    this.#waits = false;
    this.refuse("");
    part("#door").hidden = true;
  }

  /** @param {string} why */
  refuse(why) {
    part("#refusal").textContent = why;
  }

  /** @param {string} name */
  #ask(name) {
    this.#asked.name = name;
    this.refuse("");
    this.#knock(name);
  }

  /**
   * @param {string} list
   * @param {string[]} names
   */
  #offer(list, names) {
    const buttons = names.map((name) =>
      Object.assign(document.createElement("button"), { textContent: name, onclick: () => this.#ask(name) }),
    );
    part(`${list} .names`).replaceChildren(...buttons);
    part(list).hidden = !names.length;
  }
}
