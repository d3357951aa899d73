/** What the module and gm-tools send each other. gm_tools/hosts/foundry/protocol.py is the other side. */

/**
 * @typedef {import("../table/view.mjs").Line} Line
 * @typedef {import("../table/view.mjs").View} View
 * @typedef {{link: string, view: View, users: Record<number, string>}} Shown
 * @typedef {{kind: "refusal" | "whisper" | "note" | "aside", lines: Line[]}} Notice
 * @typedef {[sides: number, face: number, counts: boolean]} Die
 * @typedef {{id: string, card: string, title: string, lines: Line[], rolls: Die[][], step: string, undone: string[]}} Post
 * @typedef {Record<string, number>} Counts
 * @typedef {{actor: string, follows: string, mark: string, before: Counts, after: Counts}} Change
 * @typedef {{type: "writes", changes: Change[], watch: string[]}} Writes
 * @typedef {{type: "welcome", link: string, lead: boolean}} Welcome
 */

/**
 * @typedef {object} Update
 * @property {"update"} type
 * @property {Record<string, Shown>} shown
 * @property {Post[]} posts
 * @property {(Notice & {user: string})[]} notices
 * @property {number} said
 * @property {boolean} isLast
 */

/**
 * Whatever runs gm-tools for a GM's page. It takes and gives frames, and the first that it gives is a welcome.
 * @typedef {object} Backend
 * @property {(received: (frame: Welcome | Update | Writes) => void, lost: () => void) => void} start
 * @property {(frame: object) => void} send Does nothing until the welcome, or once the backend is lost.
 * @property {string} trouble Why it gives no frames and what the GM can do, or "".
 */

export const ID = "gm-tools";
export const VERSION = 2;
export const DEFAULT_PORT = 30456;
export const WRONG_CODE = 4001;
export const WRONG_VERSION = 4002;
export const TOO_MANY = 4003;
/** Keeps an input well inside one frame, as a larger frame would drop the link. */
export const LONGEST_LINE = 10_000;

/** `crypto.randomUUID` is missing from pages that are served over plain http. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
