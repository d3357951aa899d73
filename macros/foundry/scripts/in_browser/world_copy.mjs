/** The copy of the campaign that the world keeps, and that every player can read. gm_tools/app/public_copy.py makes its text. */

import { ID, newId } from "../protocol.mjs";
import { keepStamp, lastStamp } from "./drawer.mjs";

/** @typedef {import("./drawer.mjs").Stamp & {world: string, at: number, text: string}} Copy */

/** @param {() => void} changed */
export function registerCopy(changed) {
  game.settings.register(ID, "copy", { scope: "world", config: false, type: Object, default: {}, onChange: changed });
}

export function worldsCopy() {
  const copy = /** @type {Copy} */ (game.settings.get(ID, "copy"));
  return copy.text ? copy : null;
}

/** Whether no other browser has played since this one did. */
export async function hasLatestCampaign() {
  const copy = worldsCopy();
  return !copy || (await Copier.load()).isAuthorOf(copy);
}

/** Writes this browser's copies, and knows them again. */
export class Copier {
  #stamp;

  static async load() {
    return new Copier((await lastStamp()) ?? { browser: newId(), number: 0 });
  }

  /** @param {import("./drawer.mjs").Stamp} stamp */
  constructor(stamp) {
    this.#stamp = stamp;
  }

  /**
   * Whether this browser's campaign has all that the copy has. A profile from a backup has the name, but too low a number.
   * @param {Copy} copy
   */
  hasWritten(copy) {
    return this.isAuthorOf(copy) && copy.number <= this.#stamp.number;
  }

  /** @param {Copy} copy */
  isAuthorOf(copy) {
    return copy.browser === this.#stamp.browser;
  }

  /** @param {string} text */
  async write(text) {
    const copy = worldsCopy();
    if (copy?.text === text && this.hasWritten(copy)) return;
    this.#stamp = { browser: this.#stamp.browser, number: Math.max(this.#stamp.number, copy?.number ?? 0) + 1 };
    // A browser whose disk is full needs the world's copy all the more.
    await keepStamp(this.#stamp).catch(() => {});
    await game.settings.set(ID, "copy", { ...this.#stamp, world: game.world.id, at: Date.now(), text });
  }
}
