/** The page on which a GM writes, checks, keeps and removes games of their own. The engine does all the judging. */

import { element } from "../markup.mjs";
import { ID } from "../protocol.mjs";
import { Answers, button, fill, row } from "./parts.mjs";

const HOW =
  "A game is a few lines of plain rules. Give it a name to get a sheet that explains itself, " +
  "or start from a game that you know, as in Dragon Dice from bones.";
const ELSEWHERE = "Games are edited here only while this page runs the tavern. At the prompt, use /game.";

export class GamesPage {
  element = element("div", "page");
  #backends;
  #answers = new Answers();
  #list = element("div", "games");
  #name = Object.assign(element("input", "name"), { placeholder: "Name of a new game", ariaLabel: "Name of a new game" });
  #editor = Object.assign(element("textarea", "editor"), { spellcheck: false, wrap: "off", ariaLabel: "The game's sheet" });
  #place = element("span", "status");
  #elsewhere = element("p", "hint", ELSEWHERE);
  /** The text as it was opened or last kept. */
  #saved = "";
  #parts;

  /** @param {import("../backends.mjs").Backends} backends */
  constructor(backends) {
    this.#backends = backends;
    const begin = () => this.#edit(() => this.#newSheet());
    const check = () => this.#answers.run(() => this.#engine.checkSheet(this.#editor.value));
    const keep = () => this.#answers.run(() => this.#keep());
    this.#parts = [
      this.#list,
      row(this.#name, button("New game", begin)),
      this.#editor,
      row(this.#place, button("Check", check), button("Keep", keep)),
      this.#answers.element,
    ];
    const { text = "", saved = "" } = JSON.parse(localStorage.getItem(draftKey()) ?? "{}");
    [this.#editor.value, this.#editor.placeholder, this.#saved] = [text, HOW, saved];
    this.#name.addEventListener("keydown", (event) => event.key === "Enter" && begin());
    this.#editor.addEventListener("input", () => this.#keepDraft());
    for (const moved of ["keyup", "click"]) this.#editor.addEventListener(moved, () => this.#showPlace());
  }

  draw() {
    const isHere = this.#backends.browser.state === "open";
    fill(this.element, isHere ? this.#parts : [this.#elsewhere]);
    this.#showPlace();
    if (isHere) this.#listGames().catch((error) => this.#list.replaceChildren(error.message));
  }

  get #engine() {
    const { tavern } = this.#backends.browser;
    if (!tavern) throw new Error(ELSEWHERE);
    return tavern.engine;
  }

  get #isUnsaved() {
    return this.#editor.value !== this.#saved;
  }

  async #listGames() {
    const rows = (await this.#engine.sheets()).map(({ id, text }) => {
      const edit = () => this.#edit(async () => text);
      const remove = () => this.#answers.ask(`Remove ${id} from the campaign?`, "Remove it", () => this.#remove(id));
      return row(element("span", "status", id), button("Edit", edit), button("Remove", remove));
    });
    this.#list.replaceChildren(...(rows.length ? rows : [element("p", "hint", "You have no games of your own yet.")]));
  }

  /** @param {() => Promise<string>} sheet */
  #edit(sheet) {
    const open = async () => {
      this.#editor.value = await sheet();
      this.#saved = this.#editor.value;
      this.#editor.setSelectionRange(0, 0);
      this.#editor.focus();
      this.#keepDraft();
    };
    if (!this.#isUnsaved || !this.#editor.value.trim()) this.#answers.run(open);
    else this.#answers.ask("The sheet in the editor has changes that are not kept.", "Discard them", open);
  }

  async #newSheet() {
    if (!this.#name.value.trim()) throw new Error("Type a name for the game first.");
    return (await this.#engine.newSheet(this.#name.value.trim())).text;
  }

  async #keep() {
    const text = this.#editor.value;
    const report = await this.#engine.addSheet(text);
    this.#saved = text;
    this.#keepDraft();
    await this.#listGames();
    return report;
  }

  /** @param {string} id */
  async #remove(id) {
    const { notes } = await this.#engine.command(`/game remove ${id}`);
    await this.#listGames();
    return notes.join("\n");
  }

  #keepDraft() {
    this.#showPlace();
    localStorage.setItem(draftKey(), JSON.stringify({ text: this.#editor.value, saved: this.#saved }));
  }

  /** A fault is reported by its line. */
  #showPlace() {
    const line = this.#editor.value.slice(0, this.#editor.selectionStart).split("\n").length;
    this.#place.textContent = `Line ${line}${this.#isUnsaved ? " · changes not kept yet" : ""}`;
  }
}

function draftKey() {
  return `${ID}.draft.${game.world.id}`;
}
