/** The backend that is gm-tools at a prompt on the GM's computer, over a WebSocket. It keeps nothing to send again. */

import { notify } from "./markup.mjs";
import { DEFAULT_PORT, ID, TOO_MANY, VERSION, WRONG_CODE, WRONG_VERSION } from "./protocol.mjs";

/** @typedef {import("./protocol.mjs").Backend} Backend */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5_000;
const LOCKED_OUT_MS = 60_000;
const SLOW_LINK_MS = 3_000;
/** @type {Record<number, string>} */
const REFUSALS = {
  [WRONG_CODE]: "gm-tools did not accept the pairing code. Type /foundry at its prompt for the right one.",
  [WRONG_VERSION]: "This module and gm-tools are different versions. Run gm-tools foundry install, then reload.",
  [TOO_MANY]: "gm-tools has had too many wrong codes, or has too many tabs. This page will try again in a minute.",
};

/** @implements {Backend} */
export class SocketBackend {
  trouble = "";
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #wait = FIRST_WAIT_MS;
  #isWelcome = false;
  /** @type {Parameters<Backend["start"]> | null} */
  #listeners = null;
  #paired;

  /** @param {() => void} paired Is called when the GM gives a code. */
  constructor(paired) {
    this.#paired = paired;
    window.addEventListener("pagehide", () => this.#close());
  }

  /** A code is shared by all of a server's worlds, and one that release 0.2.0 saved does not say which it was for. */
  get mayBePairedHere() {
    return Boolean(game.settings.get(ID, "code") && !game.settings.get(ID, "pairsByWorld"));
  }

  /** Every player can read a world's settings. These stay in the GM's browser. */
  registerSettings() {
    const inThisBrowser = /** @type {const} */ ({ scope: "client", config: true, onChange: () => this.#open() });
    game.settings.register(ID, "code", {
      ...inThisBrowser,
      name: "Pairing code",
      hint: "For the GM only. Type /foundry at the gm-tools prompt to get it.",
      type: String,
      default: "",
      onChange: (code) => (code ? this.#takeCode() : this.#open()),
    });
    game.settings.register(ID, "pairsByWorld", { scope: "client", config: false, type: Boolean, default: false });
    game.settings.register(ID, "port", {
      ...inThisBrowser,
      name: "Port",
      hint: "For the GM only. Change it if you gave /foundry another.",
      type: Number,
      default: DEFAULT_PORT,
    });
  }

  /** @type {Backend["start"]} */
  start(received, lost) {
    if (this.#listeners) return;
    this.#listeners = [received, lost];
    this.#open();
  }

  stop() {
    this.#close();
    this.#listeners = null;
  }

  /** @param {object} frame */
  send(frame) {
    if (this.#isWelcome) this.#socket?.send(JSON.stringify(frame));
  }

  /** @param {string} typed The code, and perhaps a port. */
  async pair(typed) {
    const [, code, port = DEFAULT_PORT] = /^((?:[a-z\d][ -]*){12})(?: (\d+))?$/i.exec(typed) ?? [];
    if (!game.user.isGM) return notify("warn", "Only a GM pairs with gm-tools. Players have nothing to set up.");
    if (!code || !isPort(Number(port))) {
      return notify("warn", "That is not a pairing code. Type /foundry at the gm-tools prompt, and copy its line.");
    }
    await Promise.all([game.settings.set(ID, "port", Number(port)), game.settings.set(ID, "code", code)]);
    // Saving the same code again changes no setting.
    this.#takeCode();
    // A refusal is shown as it comes, but silence is not.
    const isUnanswered = () => this.trouble && !Object.values(REFUSALS).includes(this.trouble);
    setTimeout(() => isUnanswered() && notify("warn", this.trouble), SLOW_LINK_MS);
  }

  #takeCode() {
    game.settings.set(ID, "pairsByWorld", true);
    this.#paired();
    this.#open();
  }

  #open() {
    if (!this.#listeners) return;
    const [code, port] = [game.settings.get(ID, "code").trim(), Number(game.settings.get(ID, "port"))];
    this.#close();
    this.#wait = FIRST_WAIT_MS;
    if (!code) this.trouble = "Type /foundry at the gm-tools prompt, and type in Foundry's chat what it gives.";
    else if (!isPort(port)) this.trouble = "The port in this module's settings must be 1024 to 65535.";
    // A moment later, because the code and the port are saved one after the other.
    else this.#connectAfter(20, code, port);
  }

  #close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
    if (!this.#isWelcome) return;
    this.#isWelcome = false;
    this.#listeners?.[1]();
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
      if (!this.#isWelcome) notify("info", "Linked to gm-tools.");
      this.#isWelcome = true;
      this.#wait = FIRST_WAIT_MS;
      this.trouble = "";
      this.#listeners?.[0](JSON.parse(data));
    };
    socket.onclose = ({ code: reason }) => {
      if (socket !== this.#socket) return;
      this.#close();
      if (reason !== WRONG_CODE && reason !== WRONG_VERSION) {
        this.#connectAfter(reason === TOO_MANY ? LOCKED_OUT_MS : this.#wait, code, port);
        this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT_MS);
      }
      if (reason in REFUSALS) notify("warn", (this.trouble = REFUSALS[reason]));
    };
  }
}

/** @param {number} port */
function isPort(port) {
  return Number.isInteger(port) && port >= 1024 && port <= 65535;
}
