/** The table in a window of Foundry's, when that opens by itself, and the button that opens it. */

import { plain } from "../table/lines.mjs";
import { Table } from "../table/table.mjs";
import { isMyTurn, ownSitter } from "../table/view.mjs";
import { Frame } from "./frame.mjs";
import { element, notify } from "./markup.mjs";

/** @typedef {import("./protocol.mjs").Shown} Shown */
/** @typedef {import("./protocol.mjs").View} View */

const TITLE = "Tavern table";
/** Foundry's and the game systems' own pictures for someone who has none. */
const NO_PICTURE = /mystery-man|default-icons|icons\/svg\//;

export class TableWindow extends Frame {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "gm-tools-window",
    classes: ["gm-tools-window"],
    window: { title: TITLE, icon: "fa-solid fa-dice", resizable: true },
    position: { width: 780, height: 640 },
  };

  /** @type {import("./office/bar.mjs").Bar | null} */
  #bar = null;
  #launcher = Object.assign(element("button", "launcher", TITLE), { type: "button" });
  /** @type {Shown | null} */
  #shown = null;
  /** @type {string[]} */
  #callsHeard = [];
  #table;
  #trouble;
  #opened;

  /**
   * @param {(line: string, request: string) => void} send
   * @param {() => string} trouble
   * @param {() => void} opened
   */
  constructor(send, trouble, opened) {
    const cloth = element("div", "table");
    super(element("div", "room", cloth));
    this.#table = new Table(cloth, { send, portrait: (sitter) => this.#portrait(sitter) });
    this.#trouble = trouble;
    this.#opened = opened;
  }

  /** @param {import("./office/bar.mjs").Bar} bar */
  addBar(bar) {
    this.#bar = bar;
    this.holder.prepend(bar.element);
  }

  /** It is in no part of Foundry's interface, since those differ by version and can be collapsed. */
  addLauncher() {
    this.#launcher.addEventListener("click", () => (this.isInSight ? this.close() : this.open()));
    document.body.append(this.#launcher);
  }

  async open() {
    await this.reveal();
    this.#opened();
    this.draw();
  }

  /** @param {Shown} shown */
  show(shown) {
    const calls = callsIn(shown.view, this.#shown?.view);
    const isCalled = calls.some((call) => !this.#callsHeard.includes(call));
    this.#shown = shown;
    this.#callsHeard = calls;
    if (isCalled && !this.isInSight) this.open();
    this.draw();
  }

  draw() {
    const [view, trouble] = [this.#shown?.view ?? null, this.#trouble()];
    const news = view && !trouble ? newsOf(view) : "";
    if (this.#launcher.textContent !== TITLE + news) {
      this.#launcher.replaceChildren(TITLE, news && element("span", "news", news));
    }
    this.#launcher.dataset.linked = String(!trouble);
    if (!this.rendered) return;
    this.#bar?.draw();
    this.#table.show(view);
    // The bar shows the loading, which is no cause for alarm.
    this.#table.trouble(!view && this.#bar?.isLoading ? "" : trouble);
  }

  /**
   * What the user has asked for, or must not miss, opens the window. Foundry's own notifications do for the rest.
   * @param {import("./protocol.mjs").Notice} notice
   */
  async notice({ kind, lines }) {
    if (!this.isInSight && (kind === "refusal" || kind === "aside")) {
      return notify(kind === "refusal" ? "warn" : "info", lines.map(plain).join(" "));
    }
    if (!this.isInSight) await this.open();
    this.#table.notice({ kind: kind === "aside" ? "note" : kind, lines });
  }

  /** A typed command clears the earlier answers as a press does, so its own has the room and is seen to be new. */
  closeNotices() {
    this.#table.closeNotices();
  }

  get isInSight() {
    return this.rendered && !this.minimized;
  }

  /**
   * An NPC has the picture of the actor of that name, if this user may see that actor.
   * @param {import("../table/view.mjs").Sitter} sitter
   */
  #portrait({ seat, name }) {
    const user = game.users.get(this.#shown?.users[seat] ?? "");
    // The published types lose the fields of an actor that is in a collection.
    const actors = /** @type {Actor.Implementation[]} */ (/** @type {unknown} */ (game.actors.contents));
    const actor = user?.character ?? actors.find((each) => each.name === name && each.visible);
    return [actor?.img, user?.avatar].find((picture) => picture && !NO_PICTURE.test(picture)) ?? "";
  }
}

/**
 * A name for each reason to open the window. A reason opens it once, so one that was closed stays so until the next.
 * @param {View} view
 * @param {View} [before]
 */
function callsIn(view, before) {
  const own = ownSitter(view);
  // A round may be over as soon as it is dealt. One that ended before the page was loaded calls nobody.
  const isJustDealt = view.phase === "play" || (before && before.round < view.round);
  return [
    ...(own?.bets.length && isJustDealt ? [`${view.table} ${view.round}`] : []),
    ...(own?.is_awaited ? view.buttons.filter(({ group }) => group === "turn").map(({ request }) => request) : []),
    ...(view.gm?.requests.map(({ text }) => text) ?? []),
  ];
}

/** @param {View} view */
function newsOf(view) {
  // A GM has the buttons of whoever is awaited, too.
  const isAnothersTurn = view.gm && view.sitters.some((sitter) => sitter.is_awaited);
  if (isMyTurn(view) && !isAnothersTurn) return "Your turn";
  return view.buttons.some(({ group }) => group === "bet") ? "Bets are open" : "";
}
