/** Cards, coins and portraits. */

import { h } from "./dom.mjs";
import { pop, spray, turnOver } from "./motion.mjs";

/** @type {Record<string, string>} */
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
/** Asks for the plain sign, which a phone would otherwise draw as an emoji. */
const AS_TEXT = "\uFE0E";
const SPRAYED_COINS = 16;

/**
 * @param {string | null} shown Such as `10♥`, or null for a card that is face down.
 * @param {string} [when] Differs for each round. Without it, the card lies still.
 */
export function card(shown, when) {
  const [rank, suit] = [shown?.slice(0, -1), shown?.slice(-1) ?? ""];
  return h("span.card", {
    key: `${when} ${shown}`,
    role: "img",
    "aria-label": shown ? `${rank} of ${SUITS[suit]}` : "hidden card",
    "data-suit": SUITS[suit] ?? "hidden",
    once: () => shown && [h("b", {}, rank, h("i", {}, suit + AS_TEXT)), h("span", {}, suit + AS_TEXT)],
    arrive: when === undefined ? undefined : turnOver,
  });
}

/** @param {number[]} heights How many coins are in each stack, from the back to the front. */
export function coins(...heights) {
  const tall = Math.max(...heights) * 4 + 16;
  const stack = (/** @type {number} */ height, /** @type {number} */ place) =>
    Array.from({ length: height }, (_, level) => {
      const cx = 13 + ((place * 2) % (heights.length | 1)) * 14 + ((level * 7) % 3) - 1;
      const cy = tall - 10 - level * 4 - (heights.length - 1 - place) * 2;
      return [h("ellipse.rim", { cx, cy: cy + 3, rx: 11, ry: 5.5 }), h("ellipse", { cx, cy, rx: 11, ry: 5.5 })];
    });
  return h("svg.coins", {
    key: String(heights),
    viewBox: `0 0 ${12 + (heights.length | 1) * 14} ${tall}`,
    "aria-hidden": "true",
    once: () => heights.map(stack),
  });
}

/** @param {string} amount */
export const stake = (amount) => h("span.stake", { key: amount, arrive: pop }, coins(3), h("span", {}, amount));

/** @param {string} when Differs for each win. */
export const fountain = (when) =>
  h("span.fountain", { key: when, once: () => Array.from({ length: SPRAYED_COINS }, () => h("i")), arrive: spray });

/**
 * Initials lie under the picture, and show if there is none.
 * @param {string} name
 * @param {number} seat
 * @param {string} picture
 */
export function portrait(name, seat, picture) {
  const initials = (name.match(/(?<![\p{L}\p{M}\p{N}'’])[\p{L}\p{N}]/gu) ?? [...name]).slice(0, 2).join("");
  const hide = (/** @type {{target: HTMLElement}} */ event) => (event.target.hidden = true);
  return h(
    "span.portrait",
    // The golden angle keeps neighbours' colours apart.
    { "aria-hidden": "true", vars: { hue: (seat * 137.5 + 215) % 360 } },
    h("span", {}, initials.toUpperCase()),
    picture && h("img", { key: picture, src: picture, alt: "", on: { error: hide } }),
  );
}
