/** Gives the relay whichever backend this world uses: the engine in a GM's browser, or gm-tools at a prompt. */

import { messages } from "./cards.mjs";
import { BrowserBackend } from "./in_browser/backend.mjs";
import { worldsCopy } from "./in_browser/world_copy.mjs";
import { ID } from "./protocol.mjs";
import { SocketBackend } from "./socket.mjs";

/** @typedef {import("./protocol.mjs").Backend} Backend */

const NOT_LINKED = "The table is not linked to gm-tools.";
const NO_PROMPT = "To play with no prompt, click Campaign.";
const CARRY_TO_PROMPT =
  "To bring the campaign along, type /campaign and the path of tavern.db at the gm-tools prompt. " +
  "That file is among your downloads.";
const LEFT_BEHIND =
  "The campaign that was played in a browser has not been downloaded, as another page has it. " +
  "To fetch it, switch back under Campaign.";
const CARRY_TO_BROWSER =
  "The tavern now runs in this browser, which has none of what was played at the prompt. " +
  "To bring that along, type /backup tavern.db at the prompt, and import that file under Campaign.";

/**
 * It sends a `change` event whenever there is something new to show, and a `news` event for what must be seen.
 * @implements {Backend}
 */
export class Backends extends EventTarget {
  /** @type {string[]} What the GM must know about the campaign, until they dismiss it. */
  news = [];
  browser = new BrowserBackend(
    () => this.#changed(),
    (news) => this.#tell(news),
  );
  socket = new SocketBackend(() => void this.switchToPrompt());
  /** @type {Parameters<Backend["start"]> | null} */
  #listeners = null;
  /** @type {Promise<void> | null} */
  #switching = null;

  get usesPrompt() {
    const chosen = game.settings.get(ID, "dealer");
    if (chosen || this.browser.hasBeenOpened) return chosen === "prompt";
    // A pairing of release 0.2.0 left no mark in the world but its cards.
    return this.socket.mayBePairedHere || messages().some(({ author, flags }) => author?.isGM && flags[ID]);
  }

  /** What this user is told while no page shows them the table. */
  get trouble() {
    if (this.usesPrompt) {
      const remedy = game.user.isGM ? `${this.socket.trouble} ${NO_PROMPT}` : "The GM can link it, or run the game by pasting.";
      return `${NOT_LINKED} ${remedy}`;
    }
    if (game.user.isGM) return this.browser.trouble || "The tavern is opening.";
    return "Waiting for the GM to open the tavern. You have nothing to set up.";
  }

  registerSettings() {
    game.settings.register(ID, "dealer", {
      scope: "world",
      config: false,
      type: String,
      default: "",
      onChange: () => this.#follow(),
    });
    this.socket.registerSettings();
    this.browser.registerSettings();
  }

  /** @type {Backend["start"]} */
  start(...listeners) {
    this.#listeners = listeners;
    this.browser.start(...listeners);
    this.#follow();
    if (!this.usesPrompt) this.browser.resume();
    else if (!game.settings.get(ID, "dealer")) game.settings.set(ID, "dealer", "prompt");
  }

  /** @param {object} frame */
  send(frame) {
    this.socket.send(frame);
    this.browser.send(frame);
  }

  /** Resolves to whether this page runs the tavern now. */
  async wake() {
    if (this.#mayRunHere) await this.browser.wake();
    return this.browser.state === "open";
  }

  /** For when the page that ran the tavern has stopped answering. */
  async recover() {
    if (this.#mayRunHere) await this.browser.recover();
  }

  switchToPrompt() {
    return (this.#switching ??= this.#leaveBrowser().finally(() => (this.#switching = null)));
  }

  async switchToBrowser() {
    await game.settings.set(ID, "dealer", "browser");
    this.#tell(CARRY_TO_BROWSER);
    await this.browser.takeOver();
  }

  dismissNews() {
    this.news = [];
    this.#changed();
  }

  get #mayRunHere() {
    return game.user.isGM && !this.usesPrompt;
  }

  async #leaveBrowser() {
    if (!game.user.isGM) return;
    if (!this.usesPrompt && worldsCopy()) {
      const backup = (await this.wake()) && (await this.browser.tavern?.engine.command("/backup tavern.db"));
      this.#tell(`The tavern now runs at the gm-tools prompt. ${backup ? CARRY_TO_PROMPT : LEFT_BEHIND}`);
    }
    await game.settings.set(ID, "dealer", "prompt");
  }

  async #follow() {
    if (this.usesPrompt) await this.browser.stop();
    if (this.#listeners && this.usesPrompt) this.socket.start(...this.#listeners);
    else this.socket.stop();
    this.#changed();
  }

  /** @param {string} news */
  #tell(news) {
    if (!this.news.includes(news)) this.news.push(news);
    this.dispatchEvent(new Event("news"));
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
