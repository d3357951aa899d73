/** Runs gm-tools off the page's thread. It takes one call at a time, and answers only once the changes are stored. */

import { loadPython } from "./python.mjs";
import { Overtaken, Store } from "./store.mjs";

/**
 * `name` is a method of `Tavern` in gm_tools/hosts/browser/tavern.py. A call without an `id` awaits no answer.
 * A turn's `frames` are JSON, which reaches the page sooner than objects do.
 * @typedef {{id?: number, name: string, given?: unknown[], file?: Uint8Array}} Call
 * @typedef {{world: string, seed?: number, target?: string, wantsCopies: boolean}} Setup
 * @typedef {{type: "turn", id?: number, frames: string, result: any, refusal: string, downloads: [string, Uint8Array<ArrayBuffer>][]}} Turn
 * @typedef {Turn | {type: "progress", fraction: number} | {type: "copy", copy: Uint8Array} | {type: "stopped", why: string}} Report
 */

const COPY_AFTER_MS = 1_000;
const FOLDER = "/tmp";

/** @type {any} The Python `Session`. */
let session;
/** @type {Store} */
let store;
let queue = Promise.resolve();
let [alarm, copyTimer] = [0, 0];
let [wantsCopies, isLinked, isStopped] = [false, false, false];
/** @type {Uint8Array} */
let lastCopy = new Uint8Array();

self.onmessage = ({ data }) => inTurn(() => ("world" in data ? setUp(data) : answer(data)));

/** @param {() => Promise<void>} work */
function inTurn(work) {
  queue = queue
    .then(() => (isStopped ? undefined : work()))
    .catch((error) => {
      isStopped = true;
      const cause = String(error?.message ?? error).trim().split("\n").at(-1);
      const what = session ? "has stopped. Every answered command is stored" : "could not be loaded";
      const remedy = session ? "" : " If that happens again, install the module afresh.";
      const why = error instanceof Overtaken ? error.message : `The tavern ${what}: ${cause}${remedy}`;
      report({ type: "stopped", why });
    });
}

/** @param {Report} message */
function report(message) {
  self.postMessage(message);
}

/** @param {Setup} setup */
async function setUp({ world, seed, target, wantsCopies: wanted }) {
  wantsCopies = wanted;
  const pyodide = await loadPython((fraction) => session || report({ type: "progress", fraction: 0.8 * fraction }));
  report({ type: "progress", fraction: 0.9 });
  // What is loaded at the start stays, so looking for garbage in it would only cost time, then and later.
  pyodide.runPython("import gc; gc.disable(); import gm_tools.hosts.browser.session; gc.freeze(); gc.enable()");
  const { Session } = pyodide.pyimport("gm_tools.hosts.browser.session");
  store = new Store(world);
  const otherTabs = new BroadcastChannel(`gm-tools:${world}`);
  otherTabs.onmessage = () => inTurn(() => store.check());
  session = Session(FOLDER, await store.claim(), seed, target);
  otherTabs.postMessage("claimed");
}

/** @param {Call} call */
async function answer(call) {
  const turn = await take(call);
  if (call.name === "link" && !turn.refusal) {
    isLinked = true;
    copySoon();
  }
  report(turn);
}

/**
 * @param {Call} call
 * @returns {Promise<Turn>}
 */
async function take({ id, name, given = [], file }) {
  if (session.take(name, JSON.stringify(given), file)) await save();
  const [frames, told, resultFile, downloads] = plain(session.outcome());
  const { wake, value, ...turn } = JSON.parse(told);
  clearTimeout(alarm);
  if (wake !== null) alarm = self.setTimeout(() => inTurn(() => answer({ name: "wake" })), Math.ceil(wake * 1000));
  return { type: "turn", id, frames, ...turn, result: resultFile ?? value, downloads };
}

async function save() {
  try {
    await store.save((isWhole) => plain(session.to_store(isWhole)));
  } catch (error) {
    if (error instanceof Overtaken) throw error;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    session.not_saved(isFull ? "Its storage is full. Make room on that computer's disk, and try again." : `${error}`);
    return;
  }
  session.saved();
  copySoon();
}

/** Not before the link, as the page may yet restore a better copy than this browser has. */
function copySoon() {
  if (wantsCopies && isLinked) copyTimer ||= self.setTimeout(() => inTurn(sendCopy), COPY_AFTER_MS);
}

async function sendCopy() {
  copyTimer = 0;
  /** @type {Uint8Array | null} */
  const copy = (await take({ name: "public_copy" })).result;
  if (copy && indexedDB.cmp(copy, lastCopy)) report({ type: "copy", copy: (lastCopy = copy) });
}

/** A Python value as JavaScript's own. @param {any} proxy */
function plain(proxy) {
  try {
    return proxy.toJs({ create_pyproxies: false });
  } finally {
    proxy.destroy();
  }
}
