/** What this page's user has at the table: a view, which only a GM's page can send, and a way to act. */

import { ownSitter } from "../table/view.mjs";
import { listen, sendToGms } from "./channel.mjs";
import { landed, throwDice } from "./dice.mjs";
import { notify } from "./markup.mjs";
import { Bar } from "./office/bar.mjs";
import { LONGEST_LINE, newId } from "./protocol.mjs";
import { thrownIn } from "./rolls.mjs";
import { Silence } from "./silence.mjs";
import { TableWindow } from "./window.mjs";

const NO_ANSWER = "The page that runs the tavern has stopped answering, so the last move may not have counted.";

export class Seat {
  /** The commands that need no prefix. These few get a plain answer before the table has ever been linked. */
  verbs = ["bet", "dice", "random", "hit", "stand", "call", "raise", "fold", "play", "deal"];
  window = new TableWindow(
    (line, request) => this.send(line, request),
    () => this.#trouble,
    () => void (this.#servedBy || this.#backends.wake()),
  );
  /** @type {import("./protocol.mjs").Shown | null} The latest, which may be from before the link went down. */
  #shown = null;
  /** The GM whose page sent it, or "" while the table is not linked. */
  #servedBy = "";
  #backends;
  /** @type {string[]} What a GM has typed while the tavern opens. */
  #waiting = [];
  #silence = new Silence(
    () => sendToGms({ type: "ask" }),
    () => this.#giveUp(),
  );

  /** @param {import("./backends.mjs").Backends} backends */
  constructor(backends) {
    this.#backends = backends;
  }

  get #trouble() {
    return this.#servedBy ? "" : this.#backends.trouble;
  }

  start() {
    listen((message, sender) => {
      // A player's page asks when it has had no answer.
      if (message.type === "ask" && !sender.isGM && this.#servedBy) this.#silence.begin();
      if (!sender.isGM) return;
      if (message.type === "shown" || message.type === "notice") this.#silence.end();
      if (message.type === "dice") throwDice(message.rolls, sender);
      if (message.type === "shown") this.#show(message.shown, sender.id);
      if (message.type === "notice") landed().then(() => this.window.notice(message.notice));
      if (message.type === "unlinked") this.#askAgain();
    });
    Hooks.on("userConnected", (user, isConnected) => {
      if (!isConnected && user.id === this.#servedBy) this.#askAgain();
    });
    Hooks.on("createChatMessage", (message) => this.#followRoll(message));
    game.socket.on("connect", () => this.#askAgain());
    this.#backends.addEventListener("change", () => this.#followBackend());
    if (game.user.isGM) {
      this.window.addBar(new Bar(this.#backends, () => Boolean(this.#servedBy)));
      this.#backends.addEventListener("news", () => this.window.isInSight || this.window.open());
    }
    this.window.addLauncher();
    this.#askAgain();
  }

  /**
   * @param {string} line
   * @param {string} request That of the button, if one was clicked.
   */
  send(line, request = "") {
    if (!this.#shown || this.#trouble) this.#sendOnceOpen(line);
    else if (line.length > LONGEST_LINE) this.tell("refusal", `A command can have at most ${LONGEST_LINE} characters.`);
    else {
      this.#silence.begin();
      sendToGms({ type: "input", id: newId(), link: this.#shown.link, line, request });
    }
  }

  /**
   * @param {"refusal" | "whisper"} kind
   * @param {string} text
   */
  tell(kind, text) {
    this.window.notice({ kind, lines: [[[text, "text"]]] });
  }

  /** @param {string} line */
  #sendOnceOpen(line) {
    this.#backends.wake();
    if (this.#backends.browser.isIdle) return this.tell("refusal", this.#trouble);
    this.#waiting.push(line);
    this.window.open();
  }

  #followBackend() {
    const { state, isIdle } = this.#backends.browser;
    if (state === "failed" && !this.window.isInSight) notify("warn", this.#trouble);
    if (isIdle && this.#waiting.splice(0).length) {
      this.tell("refusal", "The tavern did not open in this page, so your command did not count.");
    }
    this.window.draw();
  }

  /** @param {ChatMessage.Implementation} message */
  #followRoll(message) {
    const view = this.#shown?.view;
    const isPlaying = view?.phase === "play" && ownSitter(view)?.bets.length;
    const roll = isPlaying && message.author?.id === game.user.id ? thrownIn(message) : null;
    if (!roll?.plain || roll.commented) return;
    if (this.#trouble) this.tell("refusal", `That roll did not count. ${this.#trouble}`);
    else this.#silence.begin();
  }

  #giveUp() {
    this.#askAgain();
    this.tell("refusal", NO_ANSWER);
    this.#backends.recover();
  }

  /** The table counts as unlinked until a leading page answers. */
  #askAgain() {
    this.#silence.end();
    this.#servedBy = "";
    landed().then(() => this.window.draw());
    sendToGms({ type: "ask" });
  }

  /**
   * @param {import("./protocol.mjs").Shown} shown
   * @param {string} servedBy
   */
  #show(shown, servedBy) {
    this.#shown = shown;
    this.#servedBy = servedBy;
    this.verbs = shown.view.verbs;
    landed().then(() => this.window.show(shown));
    for (const line of this.#waiting.splice(0)) this.send(line);
  }
}
