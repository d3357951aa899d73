/** ApplicationV2, notifications, and v14's detached windows. There are no templates, and so no Handlebars. */

import { fail, onlyKeys, show, strict, world } from "./core.mjs";

export const NOTIFICATION_MS = 5_000;
const open = new Set();

/** Takes HTML, and is gone after a few seconds. */
export function notify(level, html) {
  const shown = Object.assign(document.createElement("p"), { className: `notification ${level}`, innerHTML: html });
  document.querySelector("#notifications").replaceChildren(shown);
  show(shown.textContent);
  setTimeout(() => shown.remove(), NOTIFICATION_MS);
}

/** Moves an element into a browser window of its own, which this page's `document` does not reach. */
export function detach(element) {
  if (world.generation < 14) fail(`v${world.generation} has no detached windows`);
  const other = window.open("", "", "popup,width=800,height=680").document;
  for (const style of document.querySelectorAll("style, link[rel=stylesheet]")) {
    other.head.append(Object.assign(style.cloneNode(true), style.href && { href: style.href }));
  }
  other.body.className = `${document.body.className} detached`;
  other.body.append(element);
}

/** Rendering and closing take their turn, a moment after they are asked for. A closed window's frame is thrown away. */
export class ApplicationV2 {
  element = null;
  rendered = false;
  minimized = false;
  #turn = Promise.resolve();

  constructor() {
    this.options = this.constructor.DEFAULT_OPTIONS;
    onlyKeys("DEFAULT_OPTIONS", this.options, "id classes tag window position actions");
    onlyKeys("DEFAULT_OPTIONS.window", this.options.window, "title icon resizable minimizable");
  }

  render(options = {}) {
    onlyKeys("ApplicationV2.render", options, "force");
    return this.#inTurn(async () => {
      if (!this.rendered && !options.force) return;
      const [isFirst, result] = [!this.element, await this._renderHTML({}, options)];
      this.element ??= this.#frame();
      this._replaceHTML(result, this.element.querySelector(".window-content"), options);
      if (isFirst) document.body.append(this.element);
      this.rendered = true;
      open.add(this);
    });
  }

  close() {
    return this.#inTurn(() => {
      this.element?.remove();
      Object.assign(this, { element: null, rendered: false, minimized: false });
      open.delete(this);
    });
  }

  async minimize() {
    this.minimized = this.element.classList.toggle("minimized", true);
  }

  async maximize() {
    this.minimized = this.element.classList.toggle("minimized", false);
  }

  bringToFront() {
    this.element.style.zIndex = 101;
  }

  #inTurn(work) {
    return (this.#turn = this.#turn.then(() => new Promise((resolve) => setTimeout(resolve))).then(work)).then(() => this);
  }

  #frame() {
    const { id, classes, position } = this.options;
    const frame = Object.assign(document.createElement("div"), { id, className: ["application", ...classes].join(" ") });
    frame.innerHTML = `<header class="window-header"><h1 class="window-title"></h1>
      <button data-action="close" aria-label="Close Window">×</button></header><section class="window-content"></section>`;
    frame.querySelector("h1").textContent = this.options.window.title;
    frame.querySelector("h1").ondblclick = () => (this.minimized ? this.maximize() : this.minimize());
    frame.querySelector("button").onclick = () => this.close();
    Object.assign(frame.style, { width: `${position.width}px`, height: `${position.height}px` });
    return frame;
  }
}

// Whatever has no such name in Foundry's class, or in the stand-in's, fails.
Object.setPrototypeOf(ApplicationV2.prototype, strict("ApplicationV2", {}));

export const closeAll = () => Promise.all([...open].map((application) => application.close()));
window.addEventListener("keydown", (event) => event.key === "Escape" && closeAll());
