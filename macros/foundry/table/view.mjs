/** The shapes of what the engine sends. gm_tools/app/views/shapes.py says what each field means. */

/** @typedef {[text: string, role: string][]} Line */
/** @typedef {{label: string, value: string, sides: number | null}} Pick */
/** @typedef {"amount" | "number" | "dice" | "one" | "several" | "name" | "text"} FieldKind */
/** @typedef {{label: string, kind: FieldKind, picks: Pick[]}} Field */
/** @typedef {{sides: number, face: number | null, is_secret: boolean, label: string, thrown?: string}} Die */
/** @typedef {{name: string, money: string, tonight: string, all_time: string, besides: string[]}} Account */
/** @typedef {{text: string, answers: Button[]}} Asking */
/** @typedef {{games: Button[], house_rules: Button[], requests: Asking[], ledger: Account[]}} GmPart */
/** @typedef {{kind: "refusal" | "whisper" | "note", lines: Line[]}} Notice */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} line
 * @property {string} request
 * @property {Field[]} fields
 * @property {string} group
 * @property {string} note
 * @property {string[][]} allowed
 * @property {string} about
 */

/**
 * @typedef {object} Sitter
 * @property {number} seat
 * @property {string} name
 * @property {string} money
 * @property {boolean} is_npc
 * @property {boolean} is_awaited
 * @property {string[]} bets
 * @property {string[]} next_bets
 * @property {string} result
 * @property {boolean} has_won
 * @property {boolean} has_wagers
 * @property {number} awaited_hand
 */

/**
 * @typedef {object} Place
 * @property {number} seat
 * @property {string} name
 * @property {number} stake
 * @property {Die[]} dice
 * @property {(string | null)[]} cards
 * @property {string} score
 * @property {string} state
 * @property {boolean} is_in
 * @property {string} staked
 * @property {number} hand
 */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {string} table
 * @property {string} title
 * @property {"closed" | "bets" | "play" | "over"} phase
 * @property {number} round
 * @property {string} status
 * @property {string} pot
 * @property {string} middle
 * @property {number | null} finish
 * @property {number | null} seconds_left
 * @property {Sitter[]} sitters
 * @property {Place[]} places
 * @property {Line[]} narration
 * @property {Line[]} rules
 * @property {Line[]} secrets
 * @property {Button[]} buttons
 * @property {Button[]} extras
 * @property {string[]} verbs
 * @property {GmPart | null} gm
 */

/** @param {View} view */
export const ownSitter = (view) => view.sitters.find((sitter) => sitter.seat === view.seat);

/** @param {View} view */
export const isMyTurn = (view) => view.buttons.some((button) => button.group === "turn");

/** @param {View} view */
export const everyButton = ({ buttons, extras, gm }) => [
  ...buttons,
  ...extras,
  ...(gm ? [...gm.games, ...gm.house_rules, ...gm.requests.flatMap((asking) => asking.answers)] : []),
];
