/** One run of the engine in this page, which keeps its campaign and the world's copy in step. */

import { postOnce } from "../cards.mjs";
import { newId } from "../protocol.mjs";
import { keepReplaced } from "./drawer.mjs";
import { Copier, worldsCopy } from "./world_copy.mjs";

/**
 * @typedef {object} Owner
 * @property {Parameters<import("../protocol.mjs").Backend["start"]>[0]} received
 * @property {() => void} lost
 * @property {(fraction: number) => void} progress
 * @property {(news: string) => void} tell
 */

const KEPT = "is kept under Campaign, and is among your downloads";
const RESTORED =
  "The tavern was brought back from the world's copy, with every coin, debt, thing and game. " +
  "The history, NPCs' secrets, loaded dice and your macros are not in that copy.";
const CALLED_OFF = "The round in play could not be recovered, so it is called off. Every stake has been handed back.";
const ELSEWHERE = `Play has gone on in another browser. The campaign that this one had ${KEPT}.`;
const COPIED_WORLD = "This world is a copy of another. From here on, each has a campaign of its own.";
const AHEAD = "This browser had later play than the world's copy. Play goes on from there.";
const NO_COPY =
  "This browser had a campaign for this world, which the world had no copy of. Play goes on in it. " +
  "If it belongs to an earlier world of the same name, start afresh under Campaign.";
const OVERWRITTEN =
  "Another browser wrote to the world's copy after this one took over. Play goes on here, without its last moves. " +
  "What it wrote is kept under Campaign.";
const NO_ENGINE =
  "This copy of the module cannot run the tavern by itself. Install the module from its release, " +
  "or type /foundry at the gm-tools prompt, and type in Foundry's chat what it gives.";
const OPENING_BRACE = 123;

export class Tavern {
  engine;
  #owner;
  /** @type {Copier | null} It is there once this browser's campaign is known to be the one to go on with. */
  #copier = null;
  /** @type {Parameters<Owner["received"]>[0][]} */
  #frames = [];
  #copying = Promise.resolve();
  #isCopyQueued = false;
  #hasFailedToCopy = false;
  #isClosed = false;

  /** @param {Owner} owner */
  static async make(owner) {
    const { Engine } = await import("../../engine/engine.mjs");
    if (!(await Engine.isIncluded())) throw new Error(NO_ENGINE);
    return new Tavern(Engine, owner);
  }

  /**
   * @param {typeof import("../../engine/engine.mjs").Engine} Engine
   * @param {Owner} owner
   */
  constructor(Engine, owner) {
    this.#owner = owner;
    this.engine = new Engine(game.world.id, { progress: owner.progress, copied: () => this.#copySoon() });
    this.engine.start(
      (frame) => {
        this.#frames.push(frame);
        this.#copySoon();
      },
      () => {
        this.#frames = [];
        owner.lost();
      },
    );
  }

  /** @param {Promise<void>} othersHaveStopped */
  async open(othersHaveStopped) {
    const [{ isNew }] = await Promise.all([this.engine.open(), othersHaveStopped]);
    const [copier, own] = await Promise.all([Copier.load(), this.#ownCopy()]);
    const copy = worldsCopy();
    if (!copy) {
      if (!isNew) this.#owner.tell(NO_COPY);
    } else if (copy.text !== own) {
      if (!isNew && copier.hasWritten(copy)) this.#owner.tell(AHEAD);
      else await this.#restore(copy, isNew);
    }
    await this.#goOn(copier);
  }

  /**
   * It works after `open` has failed too, as the way out of a damaged campaign or copy.
   * @param {File | null} file A campaign, or a copy that was kept. With none, the campaign starts afresh.
   */
  async replaceWith(file) {
    const content = file && new Uint8Array(await file.arrayBuffer());
    const copy = worldsCopy();
    if (this.#copier) await this.#keepOwn();
    else {
      await this.#keepOwn().catch(() => {});
      if (copy) await keepCopy(copy);
    }
    if (!content) await this.engine.startAfresh();
    else if (content[0] === OPENING_BRACE) await this.#announce(await this.engine.restore(content));
    else await this.engine.importCampaign(content, file.name);
    await this.#goOn(this.#copier ?? (await Copier.load()));
  }

  /** Whether the world now has a copy that another browser has written. If so, that is kept, and then written over. */
  guardCopy() {
    const copy = worldsCopy();
    if (!copy || !this.#copier || this.#copier.isAuthorOf(copy)) return false;
    this.#owner.tell(OVERWRITTEN);
    keepCopy(copy).finally(() => this.#copySoon());
    return true;
  }

  /** Leaves the world with all that was played here, unless another browser has gone on already. */
  async handOver() {
    const copy = worldsCopy();
    if (copy && this.#copier?.isAuthorOf(copy)) await this.#copySoon();
    this.close();
  }

  close() {
    this.#isClosed = true;
    this.engine.close();
  }

  /**
   * @param {import("./world_copy.mjs").Copy} copy
   * @param {boolean} isNew
   */
  async #restore(copy, isNew) {
    if (!isNew) await this.#keepOwn();
    const calledOff = await this.engine.restore(new TextEncoder().encode(copy.text));
    const why = copy.world === game.world.id ? [] : [COPIED_WORLD];
    this.#owner.tell([...why, ...(isNew ? [] : [ELSEWHERE]), RESTORED].join(" "));
    await this.#announce(calledOff);
  }

  /** @param {string[]} calledOff The tables. */
  async #announce(calledOff) {
    if (!calledOff.length) return;
    this.#owner.tell(CALLED_OFF);
    await postOnce({ id: newId(), card: "", title: "", lines: [[[CALLED_OFF, "text"]]], rolls: [], step: "", undone: [] });
  }

  async #keepOwn() {
    await keepReplaced("tavern-replaced.db", await this.engine.exportCampaign());
  }

  /** @param {Copier} copier */
  async #goOn(copier) {
    this.#copier = copier;
    await this.engine.link();
    await this.#copySoon();
  }

  /** A frame waits until the world has the copy, so no payout is seen, or reaches a sheet, that a restore would lack. */
  #copySoon() {
    if (this.#isCopyQueued) return this.#copying;
    this.#isCopyQueued = true;
    return (this.#copying = this.#copying.then(async () => {
      this.#isCopyQueued = false;
      const frames = this.#frames.splice(0);
      await this.#copy();
      if (!this.engine.trouble) frames.forEach((frame) => queueMicrotask(() => this.#owner.received(frame)));
    }));
  }

  async #copy() {
    try {
      await this.#copier?.write(await this.#ownCopy());
      this.#hasFailedToCopy = false;
    } catch (error) {
      if (this.#hasFailedToCopy || this.#isClosed) return;
      this.#hasFailedToCopy = true;
      this.#owner.tell(`The world did not take the campaign's copy, so download a backup under Campaign. ${error}`);
    }
  }

  async #ownCopy() {
    return new TextDecoder().decode(await this.engine.publicCopy());
  }
}

/** @param {import("./world_copy.mjs").Copy} copy */
function keepCopy({ text }) {
  return keepReplaced("tavern-copy.json", new TextEncoder().encode(text));
}
