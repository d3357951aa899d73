/** The strip above a GM's table: how far the tavern has loaded, news of the campaign, and the way to the back room. */

import { element } from "../markup.mjs";
import { button, fill, row } from "./parts.mjs";
import { Office } from "./window.mjs";

export class Bar {
  element = element("div", "bar");
  #backends;
  #isServed;
  #office;
  #status = element("span", "status");
  #progress = Object.assign(element("progress", "progress"), { ariaLabel: "Loading the tavern" });
  #games = button("My games", () => this.#office.open("My games"));
  #campaign = button("Campaign", () => this.#office.open("Campaign"));
  #open = button("", () => this.#backends.wake());
  #takeOver = button("Take over…", () => this.#office.askToTakeOver());
  #controls = row();
  #newsText = element("div", "status");
  #news = Object.assign(element("div", "bulletin"), { role: "alert" });

  /**
   * @param {import("../backends.mjs").Backends} backends
   * @param {() => boolean} isServed Whether some page shows this user the table.
   */
  constructor(backends, isServed) {
    this.#backends = backends;
    this.#isServed = isServed;
    this.#office = new Office(backends);
    this.#news.append(
      this.#newsText,
      button("Got it", () => backends.dismissNews()),
    );
  }

  get isLoading() {
    return !this.#backends.browser.isIdle;
  }

  draw() {
    const { browser, usesPrompt, news } = this.#backends;
    const isClosed = !usesPrompt && browser.state === "closed";
    const isElsewhere = isClosed && Boolean(this.#isServed() || browser.otherGm);
    write(this.#status, this.#statusText(isElsewhere));
    this.#progress.value = browser.progress;
    write(this.#open, isClosed ? "Open the tavern" : "Try again");
    write(this.#newsText, news.join("\n"));
    fill(this.#controls, [
      this.#status,
      browser.state === "loading" && this.#progress,
      isElsewhere ? this.#takeOver : (isClosed || browser.state === "failed") && this.#open,
      browser.state === "open" && this.#games,
      browser.state !== "loading" && this.#campaign,
    ]);
    fill(this.element, [this.#controls, news.length > 0 && this.#news]);
  }

  /** @param {boolean} isElsewhere */
  #statusText(isElsewhere) {
    const { browser, usesPrompt } = this.#backends;
    if (usesPrompt) return "Run by the gm-tools prompt";
    if (isElsewhere) return browser.otherGm ? `Run by ${browser.otherGm}'s browser` : "Run by another page of yours";
    return { closed: "", loading: "Opening the tavern", open: "Run by this browser", failed: "" }[browser.state];
  }
}

/**
 * The bar is drawn with each move, and the same text written again would be painted again.
 * @param {HTMLElement} target
 * @param {string} text
 */
function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
