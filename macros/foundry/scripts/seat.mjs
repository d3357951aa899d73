/** What this page's user has at the table: a view, which only a GM's page can send, and a way to act. */

import { listen, sendToGms } from "./channel.mjs";
import { Controls, NOT_LINKED } from "./controls.mjs";
import { LONGEST_LINE, newId } from "./protocol.mjs";
import { showNotice, tell } from "./tray.mjs";

export class Seat {
  /** @type {import("./protocol.mjs").View | null} */
  view = null;
  /** The commands that need no prefix. These few get a plain answer before the table has ever been linked. */
  verbs = ["bet", "dice", "random", "hit", "stand", "call", "raise", "fold", "play", "deal"];
  controls = new Controls((line, request) => this.send(line, request));
  #servedBy = "";
  #advice;

  /** @param {() => string} advice What this user can do about a link that is down. */
  constructor(advice) {
    this.#advice = advice;
  }

  get status() {
    return this.view ? ["The table is linked to gm-tools.", this.view.status] : [NOT_LINKED, this.#advice()];
  }

  start() {
    listen((message, sender) => {
      if (!sender.isGM) return;
      if (message.type === "view") this.#show(message.view, sender.id);
      if (message.type === "notice") showNotice(message.notice);
      if (message.type === "unlinked") this.#askAgain();
    });
    Hooks.on("userConnected", (user, isConnected) => {
      if (!isConnected && user.id === this.#servedBy) this.#askAgain();
    });
    game.socket.on("connect", () => this.#askAgain());
    this.#askAgain();
  }

  /**
   * @param {string} line
   * @param {string} request That of the button, if one was clicked.
   */
  send(line, request = "") {
    if (!this.view) tell("refusal", ...this.status);
    else if (line.length > LONGEST_LINE) tell("refusal", `A command can have at most ${LONGEST_LINE} characters.`);
    else sendToGms({ type: "input", id: newId(), link: this.view.link, line, request });
  }

  /** The table counts as unlinked until a leading page answers. */
  #askAgain() {
    this.#show(null, "");
    sendToGms({ type: "ask" });
  }

  /**
   * @param {import("./protocol.mjs").View | null} view
   * @param {string} servedBy
   */
  #show(view, servedBy) {
    this.view = view;
    this.verbs = view?.verbs ?? this.verbs;
    this.#servedBy = servedBy;
    this.controls.show(view);
  }
}
