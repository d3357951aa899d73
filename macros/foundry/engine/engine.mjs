/** gm-tools in a worker of this page: a backend for the relay, which can also be asked for files and sheets. */

import { RUNTIME } from "./python.mjs";

/**
 * @typedef {object} Options
 * @property {(fraction: number) => void} [progress] From 0 to 1, while it loads.
 * @property {(copy: Uint8Array) => void} [copied] The campaign's public copy, soon after it has changed.
 * @property {(name: string, content: Uint8Array<ArrayBuffer>) => void} [download]
 * @property {number} [patienceMs] How long loading may go without progress.
 * @property {number} [seed] As the prompt's --seed.
 * @property {string} [target] As the prompt's --target, for the text that `command` gives.
 */

const NOT_OPEN = "The tavern is not open in this browser.";
const TOO_SLOW = "The tavern could not be loaded: the server or this browser stopped answering. Try again.";
const NO_WORKER = "The tavern could not be loaded: this browser or this host does not let it start a worker.";

/** Each promise resolves once its change is stored, or rejects with a message that is fit to show. */
export class Engine {
  /** Why it gives no frames and what the GM can do, or "". */
  trouble = NOT_OPEN;
  #world;
  #options;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<{isNew: boolean}> | null} */
  #opening = null;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #awaited = new Map();
  #lastId = 0;
  #patience = 0;
  #isWelcome = false;
  /** @type {(frame: any) => void} */
  #received = () => {};
  #lost = () => {};

  /**
   * @param {string} world
   * @param {Options} options
   */
  constructor(world, options = {}) {
    this.#world = world;
    this.#options = options;
  }

  /** False for a copy of the module that was installed without the engine, and so needs the prompt. */
  static async isIncluded() {
    return (await fetch(`${RUNTIME}contents.json`, { cache: "no-cache" })).ok;
  }

  /** @type {import("../scripts/protocol.mjs").Backend["start"]} */
  start(received, lost) {
    this.#received = received;
    this.#lost = lost;
  }

  /** @param {object} frame */
  send(frame) {
    if (this.#isWelcome) this.#worker?.postMessage({ name: "frame", given: [frame] });
  }

  /** Loads the engine and this world's campaign, which any other tab then gives up. Nothing is played before `link`. */
  open() {
    return (this.#opening ??= this.#load().finally(() => {
      clearTimeout(this.#patience);
      this.#opening = null;
    }));
  }

  /** Starts the frames, the timers and the public copies. @returns {Promise<void>} */
  link() {
    return this.#call("link");
  }

  close() {
    this.#stop(NOT_OPEN);
  }

  /**
   * @param {string} line
   * @returns {Promise<{text: string[], notes: string[]}>}
   */
  command(line) {
    return this.#call("command", [line]);
  }

  /** The GM's own games. @returns {Promise<{id: string, text: string}[]>} */
  sheets() {
    return this.#call("sheets");
  }

  /**
   * @param {string} asked What would follow /game new.
   * @returns {Promise<{name: string, text: string}>}
   */
  newSheet(asked) {
    return this.#call("new_sheet", [asked]);
  }

  /**
   * @param {string} text
   * @returns {Promise<string>}
   */
  checkSheet(text) {
    return this.#call("check_sheet", [text]);
  }

  /**
   * @param {string} text
   * @returns {Promise<string>}
   */
  addSheet(text) {
    return this.#call("add_sheet", [text]);
  }

  /** @returns {Promise<Uint8Array>} */
  exportCampaign() {
    return this.#call("export_campaign");
  }

  /**
   * This, `restore` and `startAfresh` download the campaign that they replace.
   * @param {Uint8Array} content
   * @param {string} name
   * @returns {Promise<void>}
   */
  importCampaign(content, name = "That file") {
    return this.#call("import_campaign", [name], content);
  }

  /** @returns {Promise<Uint8Array>} */
  publicCopy() {
    return this.#call("public_copy");
  }

  /**
   * @param {Uint8Array} copy
   * @returns {Promise<string[]>} The tables whose round was called off.
   */
  restore(copy) {
    return this.#call("restore", [], copy);
  }

  /** @returns {Promise<void>} */
  startAfresh() {
    return this.#call("start_afresh");
  }

  /** @returns {Promise<{isNew: boolean}>} */
  async #load() {
    const { seed, target, copied } = this.#options;
    this.#stop("The tavern is loading.");
    try {
      this.#worker = newWorker();
    } catch {
      throw new Error((this.trouble = NO_WORKER));
    }
    this.#worker.onmessage = ({ data }) => this.#take(data);
    this.#worker.onerror = () => this.#stop(NO_WORKER);
    this.#worker.postMessage({ world: this.#world, seed, target, wantsCopies: Boolean(copied) });
    this.#progress(0);
    // Asks the browser not to clear the storage when it is short of room. Plain http has no such call.
    navigator.storage?.persist?.().catch(() => {});
    const opened = await this.#call("open").catch((error) => {
      this.trouble = error.message;
      throw error;
    });
    this.#options.progress?.(1);
    return opened;
  }

  /**
   * @param {string} name
   * @param {unknown[]} given
   * @param {Uint8Array} [file]
   * @returns {Promise<any>}
   */
  #call(name, given = [], file) {
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new Error(this.trouble);
      this.#awaited.set(++this.#lastId, { resolve, reject });
      this.#worker.postMessage({ id: this.#lastId, name, given, file });
    });
  }

  /** @param {import("./worker.mjs").Report} report */
  #take(report) {
    if (report.type === "progress") this.#progress(report.fraction);
    else if (report.type === "copy") this.#options.copied?.(report.copy);
    else if (report.type === "stopped") this.#stop(report.why);
    else this.#finish(report);
  }

  /** @param {import("./worker.mjs").Turn} turn */
  #finish({ id = 0, frames, result, refusal, downloads }) {
    const caller = this.#awaited.get(id);
    this.#awaited.delete(id);
    if (refusal) caller?.reject(new Error(refusal));
    else caller?.resolve(result);
    for (const [name, content] of downloads) (this.#options.download ?? download)(name, content);
    for (const frame of JSON.parse(frames)) {
      this.#isWelcome = true;
      this.trouble = "";
      this.#received(frame);
    }
  }

  /** @param {number} fraction */
  #progress(fraction) {
    clearTimeout(this.#patience);
    this.#patience = window.setTimeout(() => this.#stop(TOO_SLOW), this.#options.patienceMs ?? 60_000);
    this.#options.progress?.(fraction);
  }

  /** @param {string} why */
  #stop(why) {
    this.#worker?.terminate();
    this.#worker = null;
    this.trouble = why;
    for (const { reject } of this.#awaited.values()) reject(new Error(why));
    this.#awaited.clear();
    if (!this.#isWelcome) return;
    this.#isWelcome = false;
    this.#lost();
  }
}

/** Made from a blob, since a worker's own script must be from the page's origin, and some hosts serve modules from another. */
function newWorker() {
  const script = `import ${JSON.stringify(new URL("worker.mjs", import.meta.url))};`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  // Not added to the page, where Foundry would take the click for one on a link.
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
