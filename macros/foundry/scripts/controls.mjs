/** This user's status line, secrets and buttons. They are drawn on the latest card, and are in no document. */

import { element, lineElement } from "./markup.mjs";
import { dock } from "./tray.mjs";

/** @typedef {import("./protocol.mjs").View} View */
/** @typedef {import("./protocol.mjs").Button} Button */
/** @typedef {(line: string, request: string) => void} Send */

export const NOT_LINKED = "The table is not linked to gm-tools.";

export class Controls {
  /** @type {View | null} */
  #view = null;
  /** @type {WeakMap<Element, {id: string | null, timestamp: number}>} Real cards: any player can post a look-alike. */
  #cards = new WeakMap();
  /** @type {WeakMap<Element, View | null>} */
  #drawnFrom = new WeakMap();
  /** @type {Map<string, string>} What is typed in each field, which outlasts the cards of other players' bets. */
  #drafts = new Map();
  /** Foundry has no hook for a card's arrival in the log, or its removal, but both change its size. */
  #watcher = new ResizeObserver(() => setTimeout(() => this.#refresh()));
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {View | null} view */
  show(view) {
    if (JSON.stringify(view) === JSON.stringify(this.#view)) return;
    this.#view = view;
    dock.hidden = false;
    this.#refresh();
  }

  /**
   * @param {ChatMessage.Implementation} message One of the module's own.
   * @param {HTMLElement} html
   */
  adopt(message, html) {
    const card = html.querySelector(".gm-tools-card");
    if (!card) return;
    this.#cards.set(card, { id: message.id, timestamp: message.timestamp ?? 0 });
    this.#watcher.observe(card);
    // Drawn now, so that the log scrolls far enough to show them.
    if (message.id === game.messages.contents.at(-1)?.id) card.append(this.#draw());
  }

  #refresh() {
    const homes = this.#latestCards();
    // A dock that the user has closed stays so until the view changes.
    if (homes.length || !dock.querySelector(".gm-tools-controls")) dock.hidden = homes.length > 0 || !this.#view;
    if (!homes.length) homes.push(dock);
    const focused = document.activeElement;
    const typing = focused instanceof HTMLInputElement && focused.matches(".gm-tools-field") ? focused.name : null;
    for (const old of document.querySelectorAll(".gm-tools-controls")) {
      if (!homes.some((home) => home === old.parentElement)) old.remove();
    }
    for (const home of homes) this.#drawOn(home);
    if (typing && !focused?.isConnected) {
      const fields = homes.flatMap((home) => [...home.querySelectorAll("input")]);
      for (const field of fields) if (field.name === typing) field.focus({ preventScroll: true });
    }
  }

  /** One message may be drawn several times: in the sidebar, in a pop-out and as a notification. */
  #latestCards() {
    const shown = [...document.querySelectorAll(".gm-tools-card")].flatMap((card) => {
      const message = this.#cards.get(card);
      return message ? [{ card, ...message }] : [];
    });
    const latest = shown.sort((one, other) => one.timestamp - other.timestamp).at(-1);
    return shown.filter(({ id }) => id === latest?.id).map(({ card }) => card);
  }

  /** @param {Element} home */
  #drawOn(home) {
    const old = home.querySelector(".gm-tools-controls");
    if (old && this.#drawnFrom.get(old) === this.#view) {
      for (const field of old.querySelectorAll("input")) field.value = this.#drafts.get(field.name) ?? "";
      return;
    }
    const wasInSight = old && isInSight(old);
    old?.remove();
    const drawn = home.appendChild(this.#draw());
    if (wasInSight) drawn.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { status = NOT_LINKED, secrets = [], buttons = [] } = this.#view ?? {};
    const drawn = element("div", "controls", element("div", "status", status));
    drawn.dataset.linked = String(Boolean(this.#view));
    drawn.append(...secrets.map((line) => element("div", "secret", lineElement(line))));
    // Wagers share one amount field, or a table of twenty wagers would have twenty.
    const fields = [...new Set(buttons.flatMap(asksOf))].map((ask) => this.#field(ask, buttons, drawn));
    if (fields.length) drawn.append(element("div", "fields", ...fields));
    if (buttons.length) drawn.append(element("div", "buttons", ...buttons.map((one) => this.#button(one, drawn))));
    this.#drawnFrom.set(drawn, this.#view);
    return drawn;
  }

  /**
   * @param {string} ask
   * @param {Button[]} buttons
   * @param {HTMLElement} drawn
   */
  #field(ask, buttons, drawn) {
    const field = element("input", "field");
    Object.assign(field, { type: "text", name: ask, placeholder: ask, autocomplete: "off", maxLength: 100 });
    field.setAttribute("aria-label", ask);
    field.value = this.#drafts.get(ask) ?? "";
    field.addEventListener("input", () => this.#drafts.set(ask, field.value));
    field.addEventListener("keydown", (event) => {
      const askers = buttons.filter((button) => asksOf(button).includes(ask));
      if (event.key === "Enter" && !event.repeat && askers.length === 1) this.#press(askers[0], drawn);
    });
    return field;
  }

  /**
   * @param {Button} button
   * @param {HTMLElement} drawn
   */
  #button(button, drawn) {
    const made = element("button", "button", button.label);
    made.type = "button";
    made.addEventListener("click", (event) => {
      // The table answers so quickly that the second half of a double click would land on the next choice.
      if (event.detail <= 1) this.#press(button, drawn);
    });
    return made;
  }

  /**
   * @param {Button} button
   * @param {HTMLElement} drawn
   */
  #press(button, drawn) {
    const [{ line, request }, asks] = [button, asksOf(button)];
    const answers = asks.map((ask) => this.#drafts.get(ask)?.trim() ?? "");
    const missing = asks[answers.indexOf("")];
    if (missing === undefined)
      this.#send(
        line.replaceAll("{}", () => answers.shift() ?? ""),
        request,
      );
    else [...drawn.querySelectorAll("input")].find(({ name }) => name === missing)?.focus();
  }
}

/** @param {Element} shown */
function isInSight(shown) {
  const { x, y, width, height } = shown.getBoundingClientRect();
  return shown.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** @param {import("./protocol.mjs").Button} button */
function asksOf({ fields }) {
  return fields.map(({ label }) => label);
}
