/** The GM's back room: a window with a page for their own games, and one for the campaign. */

import { Frame } from "../frame.mjs";
import { element } from "../markup.mjs";
import { CampaignPage } from "./campaign.mjs";
import { GamesPage } from "./games.mjs";
import { button, fill, row } from "./parts.mjs";

/** @typedef {"My games" | "Campaign"} PageName */

export class Office extends Frame {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "gm-tools-office",
    classes: ["gm-tools-window"],
    window: { title: "Tavern back room", icon: "fa-solid fa-book", resizable: true },
    position: { width: 720, height: 640 },
  };

  #pages;
  #tabs;
  /** @type {PageName} */
  #shown = "Campaign";

  /** @param {import("../backends.mjs").Backends} backends */
  constructor(backends) {
    super(element("div", "office"));
    this.#pages = { "My games": new GamesPage(backends), Campaign: new CampaignPage(backends) };
    const names = /** @type {PageName[]} */ (Object.keys(this.#pages));
    this.#tabs = row(...names.map((name) => button(name, () => this.open(name))));
    backends.addEventListener("change", () => this.rendered && this.#draw());
  }

  /** @param {PageName} name */
  async open(name) {
    this.#shown = name;
    await this.reveal();
    this.#draw();
  }

  async askToTakeOver() {
    await this.open("Campaign");
    this.#pages.Campaign.askToTakeOver();
  }

  #draw() {
    for (const tab of this.#tabs.children) tab.ariaPressed = String(tab.textContent === this.#shown);
    fill(this.holder, [this.#tabs, this.#pages[this.#shown].element]);
    this.#pages[this.#shown].draw();
  }
}
