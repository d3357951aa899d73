/** Shrinks the table until every seat can be seen. Below a size that can still be read, it scrolls instead. */

const LEAST_PIXELS = 11;
/** Nobody can scroll a shared screen. */
const LEAST_ON_A_SCREEN = 7;
const STEP = 0.93;
const MOST_STEPS = 20;

export class Fit {
  /** How many steps smaller than its full size it is. */
  #steps = 0;
  #madeFor = "";
  #height = 0;
  /** @type {Window | null} The table may move to another window while it waits for a frame. */
  #dueIn = null;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    new ResizeObserver(() => this.soon()).observe(root);
  }

  /** Just before the next paint, when the page has to be laid out anyway. */
  soon() {
    if (this.#dueIn === this.#root.ownerDocument.defaultView) return;
    this.#dueIn = this.#root.ownerDocument.defaultView;
    this.#dueIn?.requestAnimationFrame(() => {
      this.#dueIn = null;
      this.#fit();
    });
  }

  #fit() {
    const { role, round, phase } = this.#root.dataset;
    const stage = /** @type {HTMLElement | null} */ (this.#root.querySelector(".stage"));
    if (!stage?.clientHeight) return;
    const least = role === "screen" ? LEAST_ON_A_SCREEN : LEAST_PIXELS;
    const overflows = () => (stage.firstElementChild?.clientHeight ?? 0) > stage.clientHeight + 1;
    const mayShrink = () => this.#steps < MOST_STEPS && parseFloat(getComputedStyle(stage).fontSize) * STEP >= least;
    const resize = (/** @type {number} */ by) => stage.style.setProperty("--fit", String(STEP ** (this.#steps += by)));
    // Within a round it only shrinks, so that the table does not breathe with each move.
    const shape = String([stage.offsetWidth, round, phase]);
    const mayGrow = shape !== this.#madeFor || stage.clientHeight > this.#height;
    resize(0);
    while (mayGrow && this.#steps > 0 && !overflows()) resize(-1);
    while (overflows() && mayShrink()) resize(1);
    [this.#madeFor, this.#height] = [shape, stage.clientHeight];
    stage.toggleAttribute("data-scrolls", overflows());
  }
}
