/** Shrinks the table until every seat can be seen. Below a size that can still be read, it scrolls instead. */

const LEAST_PIXELS = 11;
const STEP = 0.93;

export class Fit {
  #scale = 1;
  #madeFor = "";
  #isDue = false;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    new ResizeObserver(() => this.soon()).observe(root);
  }

  /** Just before the next paint, when the page has to be laid out anyway. */
  soon() {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#root.ownerDocument.defaultView?.requestAnimationFrame(() => {
      this.#isDue = false;
      this.#fit();
    });
  }

  #fit() {
    const [root, stage] = [this.#root, this.#root.querySelector(".stage")];
    if (!stage) return;
    // Within a round it only shrinks, so that the table does not breathe with each move.
    const shape = String([root.clientWidth, root.clientHeight, root.dataset.round, root.dataset.phase]);
    if (shape !== this.#madeFor) this.#set(1);
    this.#madeFor = shape;
    const overflows = () => stage.scrollHeight > stage.clientHeight + 1;
    while (overflows() && parseFloat(getComputedStyle(stage).fontSize) * STEP >= LEAST_PIXELS && this.#scale > 0.2) {
      this.#set(this.#scale * STEP);
    }
  }

  /** @param {number} scale */
  #set(scale) {
    this.#scale = scale;
    this.#root.style.setProperty("--fit", String(scale));
  }
}
