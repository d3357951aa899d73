/** One seat: who sits there, and what lies in front of them. */

import { die } from "./dice.mjs";
import { h } from "./dom.mjs";
import { pop } from "./motion.mjs";
import { card, portrait, stake } from "./pieces.mjs";

/** @typedef {import("./view.mjs").View} View */
/** @typedef {import("./view.mjs").Sitter} Sitter */
/** @typedef {import("./view.mjs").Place} Place */

/**
 * @param {View} view
 * @param {Place} place
 */
export function pieces({ table, round }, { dice, cards }) {
  return h(
    "span.pieces",
    { "data-many": dice.length > 3 },
    dice.map((each, order) => die(each, `${table} ${round} ${order}`)),
    cards.map((each, order) => card(each, `${table} ${round} ${order}`)),
  );
}

/**
 * @param {View} view
 * @param {Place} place
 * @param {Sitter} [owner] Is not named again.
 */
export function hand(view, place, owner) {
  const name = !place.hand && place.name !== owner?.name && place.name;
  if (!(name || place.dice.length || place.cards.length || place.score || place.state)) return null;
  const isAwaited = place.hand > 0 && place.hand === owner?.awaited_hand;
  return h(
    "div.hand",
    { "data-out": !place.is_in, "data-split": place.hand > 0, "data-awaited": isAwaited },
    name && h("bdi.hand-name", {}, name),
    place.hand > 0 && h("span.unseen", {}, `Hand ${place.hand}`, isAwaited && ", to play"),
    pieces(view, place),
    h(
      "span.worth",
      {},
      place.score && h("span.score", {}, h("span.unseen", {}, "Score: "), place.score),
      place.state && h("span.state", {}, place.state),
    ),
  );
}

/**
 * @param {View} view
 * @param {Sitter} sitter
 */
export function hands(view, sitter) {
  const places = view.places.filter((place) => place.seat === sitter.seat);
  return h("div.hands", {}, ...places.map((place) => hand(view, place, sitter)));
}

/**
 * What is staked in the round, or how it came out, and then what is down for the next one.
 * @param {View} view
 * @param {Sitter} sitter
 */
export function stakes(view, sitter) {
  // Raises are in the place's stake. What a wager is on is only in the bets.
  const staked = view.places.find((place) => place.seat === sitter.seat)?.staked;
  const inRound = staked && !sitter.has_wagers ? [staked] : sitter.bets;
  const result = { key: `${view.round} ${sitter.result}`, "data-won": sitter.has_won, arrive: pop };
  return h(
    "div.stakes",
    {},
    view.phase === "play" && inRound.map(stake),
    sitter.result && h("span.result", result, sitter.result),
    sitter.result && sitter.has_wagers && !sitter.next_bets.length && h("span.was", {}, sitter.bets.join(", ")),
    sitter.next_bets.map((bet) => stake(view.phase === "bets" ? bet : `next: ${bet}`)),
  );
}

/**
 * @param {Sitter} sitter
 * @param {string} picture
 */
export const plate = (sitter, picture) =>
  h(
    "div.plate",
    {},
    portrait(sitter.name, sitter.seat, picture),
    h(
      "span.who",
      {},
      h("bdi.name", { title: sitter.name }, sitter.name),
      h("span.money", {}, sitter.money, sitter.is_npc && h("span.npc", {}, " NPC")),
    ),
  );

/**
 * @param {View} view
 * @param {Sitter} sitter
 * @param {string} picture
 */
export function seat(view, sitter, picture) {
  const places = view.places.filter((place) => place.seat === sitter.seat);
  return h(
    "div.seat",
    {
      key: String(sitter.seat),
      role: "group",
      "aria-label": sitter.is_awaited ? `${sitter.name}, to play` : sitter.name,
      "data-seat": sitter.seat,
      "data-mine": sitter.seat === view.seat,
      "data-awaited": sitter.is_awaited,
      "data-won": sitter.has_won,
      "data-wide": places.length > 1,
      "data-out": places.length > 0 && !places.some((place) => place.is_in),
    },
    plate(sitter, picture),
    hands(view, sitter),
    stakes(view, sitter),
  );
}
