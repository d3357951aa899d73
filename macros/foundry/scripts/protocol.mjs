/** What the module and the prompt send each other. gm_tools/hosts/foundry/protocol.py is the other side. */

/**
 * @typedef {[text: string, role: string][]} Line
 * @typedef {{label: string, line: string, request: string, fields: {label: string}[]}} Button
 * @typedef {{link: string, status: string, buttons: Button[], secrets: Line[], verbs: string[]}} View
 * @typedef {{kind: string, lines: Line[]}} Notice
 * @typedef {[sides: number, face: number, counts: boolean]} Die
 * @typedef {{id: string, title: string, lines: Line[], rolls: Die[][]}} Post
 * @typedef {{type: "welcome", link: string, lead: boolean}} Welcome
 * @typedef {{type: "update", views: Record<string, View>, posts: Post[], notices: (Notice & {user: string})[]}} Update
 */

export const ID = "gm-tools";
export const VERSION = 1;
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
