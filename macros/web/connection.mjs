/** The WebSocket to gm-tools, which comes back by itself. gm_tools/hosts/web/protocol.py describes the frames. */

/** @typedef {import("../foundry/table/view.mjs").View} View */
/** @typedef {import("../foundry/table/view.mjs").Notice} Notice */
/** @typedef {{free: string[], taken: string[], waits_as: string}} Doorstep */
/**
 * @typedef {{type: "welcome", version: string, token: string}
 *   | {type: "door", link: string, doorstep: Doorstep}
 *   | {type: "shown", link: string, view: View, tables: string[], address: string}
 *   | ({type: "notice", number: number} & Notice)
 *   | {type: "done", id: string}
 *   | {type: "ping"}} Frame
 */
/**
 * @typedef {object} Listener
 * @property {() => object} hello
 * @property {(frame: Frame) => void} received
 * @property {(why: string) => void} lost
 */

const PING_MS = 10_000;
const PATIENCE_MS = 5_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3_000;
const TOO_MANY = 4003;
const CROWDED = "The table has had too many pages or tries at once. Trying again…";
const AWAY = "The table cannot be reached. Trying again…";
/** @type {Record<number, string>} After these, trying again would not help. */
const FINAL = {
  4001: "This is not the GM's link. Type /web gm in gm-tools, and open the link that it gives.",
  4004: "This seat is open on too many pages. Reload to use this one.",
};

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} Runs while an answer is owed. */
  #watch;
  #retryMs = FIRST_RETRY_MS;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#open();
    // A phone that has slept may hold a socket that looks open, and is not.
    const check = () => document.hidden || this.send({ type: "ping" });
    document.addEventListener("visibilitychange", check);
    setInterval(check, PING_MS);
  }

  /** @param {{type: string, [field: string]: unknown}} frame Is sent now or never, so nothing is done twice, or long after it was meant. */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(frame));
    if (["ping", "input"].includes(frame.type)) this.#expectAnswer();
  }

  #open() {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/socket`));
    socket.onopen = () => this.send({ type: "hello", ...this.#listener.hello() });
    socket.onclose = ({ code }) => this.#lose(code);
    socket.onmessage = ({ data }) => {
      this.#stopWatching();
      this.#retryMs = FIRST_RETRY_MS;
      this.#listener.received(JSON.parse(data));
    };
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#watch ??= setTimeout(() => this.#lose(0), PATIENCE_MS);
  }

  #stopWatching() {
    clearTimeout(this.#watch);
    this.#watch = undefined;
  }

  /** @param {number} code */
  #lose(code) {
    this.#stopWatching();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
    this.#listener.lost(FINAL[code] ?? (code === TOO_MANY ? CROWDED : AWAY));
    if (code in FINAL) return;
    setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
  }
}
