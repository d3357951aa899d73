/**
 * The tavern table, drawn from the engine's view. It knows no game.
 *
 *     const table = new Table(element, { send: (line, request) => socket.send(...) });
 *     table.show(view);
 *
 * It fills `element`, and is light or dark as that element's `color-scheme` says, by default as the device is.
 */

import { Actions } from "./actions.mjs";
import { dock } from "./dock.mjs";
import { h, patch } from "./dom.mjs";
import { stage } from "./felt.mjs";
import { Fit } from "./fit.mjs";
import { plain } from "./lines.mjs";
import { news } from "./news.mjs";
import { panel, panels, SHOWS_RESULTS, tabs } from "./panels.mjs";
import { isAmongSecrets, notices, story } from "./story.mjs";
import { ignoreRepeats } from "./taps.mjs";
import { everyButton, isMyTurn } from "./view.mjs";

/** @typedef {import("./view.mjs").View} View */
/** @typedef {import("./view.mjs").Notice} Notice */
/**
 * @typedef {object} Options
 * @property {(line: string, request: string) => void} [send]
 * @property {(sitter: import("./view.mjs").Sitter) => string} [portrait] The address of a picture, or "".
 * @property {boolean} [isScreen] A screen that everyone sees, which has no controls.
 */

/** How long the buttons wait for an answer before they work again. */
const PATIENCE_MS = 2000;
const HURRY_SECONDS = 10;
const MOST_SPOKEN = 5;
const MOST_NOTICES = 3;

export class Table {
  /** @type {View | null} */
  #view = null;
  /** @type {Notice[]} */
  #notices = [];
  /** @type {{key: string, text: string}[]} What a screen reader has been told lately. */
  #spoken = [];
  #spokenCount = 0;
  #trouble = "";
  #panel = "";
  /** The panel that was open at the last press. */
  #sentFrom = "";
  #deadline = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #tick;
  /** @type {ReturnType<typeof setTimeout> | undefined} Set from a press until its answer. */
  #busy;
  #actions = new Actions({ send: (...sent) => this.#send(...sent), redraw: (focus) => this.#draw(focus) });
  #options;
  #shadow;
  #root;
  #fit;

  /**
   * @param {HTMLElement} element
   * @param {Options} options
   */
  constructor(element, options) {
    this.#options = options;
    this.#shadow = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    const style = element.ownerDocument.createElement("link");
    const root = (this.#root = element.ownerDocument.createElement("div"));
    Object.assign(style, { rel: "stylesheet", href: new URL("table.css", import.meta.url).href });
    // It is hidden until its style sheet has come, so that it is never seen bare.
    Object.assign(root, { className: "table", hidden: true });
    style.addEventListener("load", () => (root.hidden = false));
    this.#shadow.replaceChildren(style, root);
    this.#fit = new Fit(root);
    ignoreRepeats(root);
    root.addEventListener("keydown", (event) => this.#keyDown(event));
    this.#draw();
  }

  /** @param {View | null} view */
  show(view) {
    const before = this.#view;
    this.#view = view;
    this.#answered();
    if (view) {
      this.#actions.renew(everyButton(view));
      if (view !== before) this.#deadline = Date.now() + (view.seconds_left ?? 0) * 1000;
      if (view.round !== before?.round) this.#notices = this.#notices.filter(({ kind }) => kind === "whisper");
      if (view.gm && view.phase === "closed" && before?.phase !== "closed") this.#panel = "Games";
      if (before) this.#speak(news(before, view));
    }
    this.#notices = this.#notices.filter((notice) => !isAmongSecrets(notice, view));
    this.#draw("", { isStill: !before });
  }

  /** @param {Notice} notice Stays until it is closed, or until the next action. */
  notice(notice) {
    this.#answered();
    if (!isAmongSecrets(notice, this.#view)) {
      this.#notices = [...this.#notices, notice].slice(-MOST_NOTICES);
      this.#speak(notice.lines.map(plain));
    }
    const isReopened = notice.kind === "refusal" && this.#actions.reopenTyped();
    if (isReopened) this.#panel = this.#sentFrom;
    this.#draw(isReopened ? "input" : "");
  }

  closeNotices() {
    this.#notices = [];
    this.#draw();
  }

  /** @param {string} text Is shown as a banner, and disables the actions. It is "" when all is well. */
  trouble(text) {
    if (text === this.#trouble) return;
    this.#trouble = text;
    this.#actions.isDisabled = Boolean(text);
    this.#draw();
  }

  /**
   * @param {string} line
   * @param {string} request
   */
  #send(line, request) {
    if (this.#busy || this.#trouble) return false;
    this.#busy = setTimeout(() => (this.#answered(), this.#draw()), PATIENCE_MS);
    this.#notices = [];
    this.#sentFrom = this.#panel;
    if (!SHOWS_RESULTS.includes(this.#panel)) this.#panel = "";
    this.#options.send?.(line, request);
    this.#draw();
    return true;
  }

  #answered() {
    clearTimeout(this.#busy);
    this.#busy = undefined;
  }

  /** @param {string[]} lines */
  #speak(lines) {
    if (!lines.length) return;
    this.#spoken = [...this.#spoken, { key: String(this.#spokenCount++), text: lines.join(" ") }].slice(-MOST_SPOKEN);
  }

  /** @param {string} name Of a panel, or "" for none. */
  #open(name) {
    const focus = name ? ".panel .content" : `[data-tab="${this.#panel}"]`;
    this.#actions.close();
    this.#panel = name;
    this.#draw(focus);
  }

  /** @param {KeyboardEvent} event A host's own shortcuts cannot see that the focus is on a control in here. */
  #keyDown(event) {
    if (event.key === "Escape" && !this.#actions.close()) {
      if (!this.#notices.length && !this.#panel) return;
      if (this.#notices.pop()) this.#draw();
      else this.#open("");
    }
    event.stopPropagation();
  }

  /** @param {string} [focus] A selector for what takes the focus. */
  #draw(focus = "", { isStill = false } = {}) {
    const [root, view, hadFocus] = [this.#root, this.#view, this.#shadow.activeElement];
    Object.assign(root.dataset, {
      role: this.#options.isScreen ? "screen" : view?.gm ? "gm" : "player",
      phase: view?.phase ?? "",
      round: view?.round ?? "",
      myTurn: Boolean(view && isMyTurn(view)),
      busy: Boolean(this.#busy),
    });
    const dismiss = (/** @type {Notice} */ notice) => {
      this.#notices = this.#notices.filter((other) => other !== notice);
      this.#draw();
    };
    const arrivals = patch(root, [
      h(
        "div.room",
        {},
        this.#trouble && h("p.trouble", { role: "alert" }, this.#trouble),
        view ? this.#parts(view) : !this.#trouble && h("p.empty", {}, "Waiting for the table…"),
        notices(this.#notices, dismiss),
      ),
      h("div.unseen", { role: "log" }, ...this.#spoken.map(({ key, text }) => h("p", { key }, text))),
    ]);
    if (!isStill) arrivals.forEach((arrive) => arrive());
    this.#fit.soon();
    if (focus || hadFocus) this.#focus(focus, hadFocus);
  }

  /**
   * Never passes on to another action, which a second press of the key would then take.
   * @param {string} wanted
   * @param {Element | null} before
   */
  #focus(wanted, before) {
    const find = (/** @type {string} */ selector) => selector && this.#root.querySelector(selector);
    const stays = before?.isConnected && !before.matches(":disabled, [inert]") && before;
    const next = /** @type {HTMLElement | null} */ (
      find(wanted) || stays || find(".panel .content") || find(".prompt")
    );
    if (next !== this.#shadow.activeElement) next?.focus({ preventScroll: !wanted });
  }

  /** @param {View} view */
  #parts(view) {
    const { isScreen, portrait = () => "" } = this.#options;
    const all = isScreen ? [] : panels(view, this.#actions);
    const open = all.find(({ name }) => name === this.#panel);
    if (!open) this.#panel = "";
    const where = [view.table !== "main" && view.table, view.places.length > 0 && `Round ${view.round}`];
    return [
      h(
        "div.sign",
        {},
        h("h1", {}, view.title || "The tavern table"),
        h("span.where", {}, where.filter(Boolean).join(" · ")),
        view.seconds_left !== null && this.#clock(view),
      ),
      stage(view, portrait, Boolean(open)),
      story(view, Boolean(open)),
      isScreen ? h("p.status", {}, view.status) : dock(view, this.#actions, portrait),
      !isScreen && tabs(all, open, (name) => this.#open(name)),
      open && panel(open, () => this.#open("")),
    ];
  }

  /** @param {View} view */
  #clock(view) {
    const left = Math.max(this.#deadline - Date.now(), 0);
    const seconds = Math.ceil(left / 1000);
    clearTimeout(this.#tick);
    if (left) this.#tick = setTimeout(() => this.#draw(), left % 1000 || 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const props = { role: "timer", "data-hurry": seconds <= HURRY_SECONDS };
    return h("span.clock", props, view.phase === "play" ? `${time} left` : `Deal in ${time}`);
  }
}
