/** The backend that is the engine in a GM's browser: when this page runs it, and what the GM is told when it does not. */

import { Claim } from "./claim.mjs";
import { Tavern } from "./tavern.mjs";
import { hasLatestCampaign, registerCopy, worldsCopy } from "./world_copy.mjs";

/** @typedef {import("../protocol.mjs").Backend} Backend */

/** A page that loads this soon after the last play opens the tavern by itself. */
const EVENING_MS = 3 * 60 * 60 * 1000;

/** @implements {Backend} */
export class BrowserBackend {
  /** @type {"closed" | "loading" | "open" | "failed"} */
  state = "closed";
  /** From 0 to 1, while it is loading. */
  progress = 0;
  /** @type {Tavern | null} It stays after a failure, so that a backup can be imported. */
  tavern = null;
  #failure = "";
  #claim = new Claim();
  /** Each loading has its own, by which it knows that it has been called off. */
  #attempt = {};
  #loading = Promise.resolve();
  /** @type {Promise<void> | null} */
  #handingOver = null;
  /** @type {Parameters<Backend["start"]>} */
  #listeners = [() => {}, () => {}];
  #changed;
  #tell;

  /**
   * @param {() => void} changed
   * @param {(news: string) => void} tell
   */
  constructor(changed, tell) {
    this.#changed = changed;
    this.#tell = tell;
  }

  get isIdle() {
    return this.state === "closed" || this.state === "failed";
  }

  get trouble() {
    if (this.state === "open") return "";
    if (this.state === "loading") return "The tavern is opening.";
    if (this.state === "failed") return this.#failure;
    const other = this.otherGm;
    return other ? `Waiting for ${other} to open the tavern, which is kept in their browser.` : "The tavern is closed.";
  }

  /** The name of the GM who ran the tavern last, unless that is this user. */
  get otherGm() {
    const user = game.users.get(this.#claim.holder.user ?? "");
    return user?.isGM && user.id !== game.user.id ? user.name : "";
  }

  get hasBeenOpened() {
    return Boolean(this.#claim.holder.page);
  }

  registerSettings() {
    this.#claim.registerSetting(() => {
      if (this.tavern && !this.#claim.isMine) this.stop();
      this.#changed();
    });
    // The claim is made again for a page that did not hear of it.
    registerCopy(() => void (this.#claim.isMine && this.tavern?.guardCopy() && this.#claim.take()));
  }

  /** @type {Backend["start"]} */
  start(...listeners) {
    this.#listeners = listeners;
    this.#claim.start(() => Boolean(this.#handingOver || (this.#claim.isMine && !this.isIdle)));
    window.addEventListener("pagehide", () => this.#close());
    // Another page may have taken over while this one was cut off.
    game.socket.on("connect", async () => this.state === "open" && (await this.#claim.isAnotherAtWork()) && this.#close());
  }

  /** @param {object} frame */
  send(frame) {
    this.tavern?.engine.send(frame);
  }

  /** For a page that has just loaded. */
  resume() {
    const { user, at = 0 } = this.#claim.holder;
    if (user === game.user.id && Date.now() - Math.max(at, worldsCopy()?.at ?? 0) < EVENING_MS) this.wake();
  }

  /** Opens the tavern here, unless it is another GM's or is open in another page. */
  wake() {
    return this.otherGm ? this.#loading : this.#load({ isPolite: true });
  }

  /** Takes the place of a page that has died, if this browser has its campaign, so that no round is called off. */
  async recover() {
    if (await hasLatestCampaign()) await this.wake();
  }

  takeOver() {
    return this.#load({ isPolite: false });
  }

  /** @param {File | null} file */
  async replaceCampaign(file) {
    if (!this.tavern) throw new Error(this.trouble);
    await this.tavern.replaceWith(file);
    if (this.tavern) this.#become("open");
  }

  /** Gives a promise if the engine has yet to write its last copy. */
  stop() {
    const tavern = this.tavern;
    [this.tavern, this.#attempt] = [null, {}];
    if (tavern) this.#handingOver = tavern.handOver().finally(() => (this.#handingOver = null));
    this.#become("closed");
    return this.#handingOver;
  }

  #close() {
    const tavern = this.tavern;
    this.tavern = null;
    tavern?.close();
    this.stop();
  }

  /** @param {{isPolite: boolean}} manner */
  #load({ isPolite }) {
    if (!this.isIdle) return this.#loading;
    this.#close();
    const attempt = this.#attempt;
    const isWanted = () => this.#attempt === attempt;
    this.progress = 0;
    this.#become("loading");
    return (this.#loading = this.#open(isPolite, isWanted).then(
      (isOpen) => void (isWanted() && this.#become(isOpen ? "open" : "closed")),
      (error) => void (isWanted() && this.#fail(error.message)),
    ));
  }

  /**
   * @param {boolean} isPolite
   * @param {() => boolean} isWanted
   */
  async #open(isPolite, isWanted) {
    const { page } = this.#claim.holder;
    const mayBeTaken = isPolite && page && !this.#claim.isMine;
    const [tavern, isTaken] = await Promise.all([this.#newTavern(), mayBeTaken && this.#isOpenElsewhere()]);
    await this.#handingOver;
    if (!isWanted() || isTaken || (isPolite && this.#claim.holder.page !== page)) return false;
    await this.#claim.take();
    if (!isWanted() || !this.#claim.isMine) return false;
    this.tavern = tavern;
    await tavern.open(this.#claim.othersHaveStopped());
    return true;
  }

  /** A busy page is given longer to answer if to take its place would call off its round. */
  async #isOpenElsewhere() {
    return this.#claim.isAnotherAtWork((await hasLatestCampaign()) ? 1 : 3);
  }

  async #newTavern() {
    /** @type {Tavern} */
    const tavern = await Tavern.make({
      received: (frame) => this.#listeners[0](frame),
      lost: () => {
        if (this.tavern === tavern) this.#fail(tavern.engine.trouble);
        this.#listeners[1]();
      },
      progress: (fraction) => {
        this.progress = fraction;
        this.#changed();
      },
      tell: this.#tell,
    });
    return tavern;
  }

  /** @param {string} why */
  #fail(why) {
    this.#failure = why;
    this.#become("failed");
  }

  /** @param {BrowserBackend["state"]} state */
  #become(state) {
    this.state = state;
    this.#changed();
  }
}
