/** Which GM's page runs the engine. The server puts writes to a setting in one order, so the last claim wins everywhere. */

import { listen, sendToGms } from "../channel.mjs";
import { ID, newId } from "../protocol.mjs";

/** @typedef {{page?: string, user?: string, at?: number}} Holder */

const BETWEEN_CALLS_MS = 500;
const MOST_ROLL_CALLS = 10;

export class Claim {
  #page = newId();
  /** @type {((isAtWork: boolean) => void)[]} */
  #asking = [];

  /** @param {() => void} changed */
  registerSetting(changed) {
    game.settings.register(ID, "claim", { scope: "world", config: false, type: Object, default: {}, onChange: changed });
  }

  /** @param {() => boolean} isAtWork Whether this page has an engine that may yet write to the world. */
  start(isAtWork) {
    listen((message, sender) => {
      if (!sender.isGM || !("page" in message) || message.page === this.#page) return;
      if (message.type === "roll-call" && isAtWork()) sendToGms({ type: "at-work", page: this.#page });
      if (message.type === "at-work") for (const answer of this.#asking.splice(0)) answer(true);
    });
  }

  /** A claim outlasts its page. @returns {Holder} */
  get holder() {
    return game.settings.get(ID, "claim");
  }

  get isMine() {
    return this.holder.page === this.#page;
  }

  async take() {
    await game.settings.set(ID, "claim", { page: this.#page, user: game.user.id, at: Date.now() });
  }

  /**
   * @param {number} seconds How long a page has to answer.
   * @returns {Promise<boolean>}
   */
  isAnotherAtWork(seconds = 1) {
    return new Promise((resolve) => {
      this.#asking.push(resolve);
      setTimeout(resolve, seconds * 1000, false);
      sendToGms({ type: "roll-call", page: this.#page });
    });
  }

  /** A page that has lost the claim writes its last copy before it stops. */
  async othersHaveStopped() {
    for (let calls = 0; calls < MOST_ROLL_CALLS && (await this.isAnotherAtWork()); calls++) {
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_CALLS_MS));
    }
  }
}
