/** The WebSocket from a GM's page to gm-tools on the same computer. It keeps nothing to send again. */

import { TOO_MANY, VERSION, WRONG_CODE, WRONG_VERSION } from "./protocol.mjs";
import { tell } from "./tray.mjs";

/** @typedef {import("./protocol.mjs").Welcome | import("./protocol.mjs").Update} Frame */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5_000;
const LOCKED_OUT_MS = 60_000;
/** @type {Record<number, string>} */
const REFUSALS = {
  [WRONG_CODE]: "gm-tools did not accept the pairing code. Type /foundry at its prompt for the right one.",
  [WRONG_VERSION]: "This module and gm-tools are different versions. Run gm-tools foundry install, then reload.",
  [TOO_MANY]: "gm-tools has had too many wrong codes, or has too many tabs. This page will try again in a minute.",
};

export class Link {
  /** Why this page is not linked, or nothing if it is. */
  trouble = "";
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #wait = FIRST_WAIT_MS;
  #isWelcome = false;
  #received;
  #lost;

  /**
   * @param {(frame: Frame) => void} received
   * @param {() => void} lost
   */
  constructor(received, lost) {
    this.#received = received;
    this.#lost = lost;
  }

  /** A refusal is shown as it comes, but silence is not. */
  get isUnanswered() {
    return Boolean(this.trouble) && !Object.values(REFUSALS).includes(this.trouble);
  }

  /**
   * @param {string} code
   * @param {number} port
   */
  open(code, port) {
    this.close();
    this.#wait = FIRST_WAIT_MS;
    if (!code)
      this.trouble = "To link this browser, type /foundry at the gm-tools prompt, and type here what it gives.";
    else if (!isPort(port)) this.trouble = "The port in this module's settings must be 1024 to 65535.";
    // A moment later, because the code and the port are saved one after the other.
    else this.#connectAfter(20, code, port);
  }

  close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
    if (!this.#isWelcome) return;
    this.#isWelcome = false;
    this.#lost();
  }

  /** @param {object} frame */
  send(frame) {
    if (this.#isWelcome) this.#socket?.send(JSON.stringify(frame));
  }

  /**
   * @param {number} delay
   * @param {string} code
   * @param {number} port
   */
  #connectAfter(delay, code, port) {
    this.trouble = `gm-tools does not answer on port ${port}. Start it on this computer, and type /foundry there.`;
    this.#timer = window.setTimeout(() => this.#connect(code, port), delay);
  }

  /**
   * @param {string} code
   * @param {number} port
   */
  #connect(code, port) {
    let socket;
    try {
      socket = this.#socket = new WebSocket(`ws://127.0.0.1:${port}`);
    } catch {
      this.trouble = "This browser does not let the page reach gm-tools. Try Chrome, Edge or Firefox.";
      return;
    }
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", code, version: VERSION }));
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      if (!this.#isWelcome) tell("news", "Linked to gm-tools.");
      this.#isWelcome = true;
      this.#wait = FIRST_WAIT_MS;
      this.trouble = "";
      this.#received(JSON.parse(data));
    };
    socket.onclose = ({ code: reason }) => {
      if (socket !== this.#socket) return;
      this.close();
      if (reason !== WRONG_CODE && reason !== WRONG_VERSION) {
        this.#connectAfter(reason === TOO_MANY ? LOCKED_OUT_MS : this.#wait, code, port);
        this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT_MS);
      }
      if (reason in REFUSALS) tell("refusal", (this.trouble = REFUSALS[reason]));
    };
  }
}

/** @param {number} port */
export function isPort(port) {
  return Number.isInteger(port) && port >= 1024 && port <= 65535;
}
