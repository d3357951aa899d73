/** Notices that the page that runs the table has died. Foundry reports that only if its user has no other page open. */

const BEFORE_ASKING_MS = 2_000;
const BEFORE_GIVING_UP_MS = 4_000;

export class Silence {
  #timer = 0;
  #ask;
  #giveUp;

  /**
   * @param {() => void} ask Sends what a living page always answers, since some commands get no answer.
   * @param {() => void} giveUp
   */
  constructor(ask, giveUp) {
    this.#ask = ask;
    this.#giveUp = giveUp;
  }

  begin() {
    this.#timer ||= window.setTimeout(() => {
      this.#timer = window.setTimeout(this.#giveUp, BEFORE_GIVING_UP_MS);
      this.#ask();
    }, BEFORE_ASKING_MS);
  }

  end() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
