/** The table itself: the seats round it, and what lies in the middle. */

import { h } from "./dom.mjs";
import { pop } from "./motion.mjs";
import { coins, fountain } from "./pieces.mjs";
import { hand, seat } from "./seats.mjs";

/** @typedef {import("./view.mjs").View} View */
/** @typedef {import("./view.mjs").Sitter} Sitter */

const MOST_NAMED_WINNERS = 3;

/**
 * Seats go clockwise, with the viewer's own on the near side.
 * @param {View} view
 */
function sides({ sitters, seat: own }) {
  const ends = sitters.length >= 6 ? 1 : 0;
  const near = Math.floor(sitters.length / 2) - ends;
  const far = sitters.length - near - 2 * ends;
  const mine = sitters.findIndex((sitter) => sitter.seat === own);
  if (mine >= 0 && sitters.length === 1) return { far: [], right: [], near: sitters, left: [] };
  const start = mine < 0 ? 0 : (mine + ends + Math.ceil(near / 2)) % sitters.length;
  const ring = [...sitters.slice(start), ...sitters.slice(0, start)];
  const take = (/** @type {number} */ count) => ring.splice(0, count);
  return { far: take(far), right: take(ends), near: take(near), left: take(ends) };
}

/** @param {View} view */
function winners(view) {
  const won = view.sitters.filter((sitter) => sitter.has_won);
  if (!won.length) return null;
  const named = (/** @type {Sitter} */ sitter) =>
    h("p", {}, h("bdi.name", {}, sitter.name), " wins ", h("b", {}, sitter.result.replace("+", "")));
  const key = `${view.round} ${won.map((sitter) => sitter.seat)}`;
  const words = won.length > MOST_NAMED_WINNERS ? h("p", {}, `${won.length} winners`) : won.map(named);
  return h("div.winners", { key, arrive: pop }, words, fountain(key));
}

/** @param {View} view */
function middle(view) {
  const unseated = view.places.filter((place) => !view.sitters.some((sitter) => sitter.seat === place.seat));
  const house = unseated.map((place) => hand(view, place, ""));
  const isBare = !view.places.length;
  return h(
    "div.middle",
    {},
    isBare && h("p.motto", {}, view.title || "No game yet", view.title && h("small", {}, "Place your bets")),
    house.length > 0 && h("div.house", { "data-several": house.length > 1 }, house),
    view.pot && h("p.pot", {}, coins(5, 3, 2), h("span", {}, h("small", {}, "On the table "), h("b", {}, view.pot))),
    view.middle && h("p.standing", { key: view.middle, arrive: pop }, view.middle),
    winners(view),
  );
}

/**
 * @param {View} view
 * @param {(sitter: Sitter) => string} picture
 */
export function felt(view, picture) {
  const rows = Object.entries(sides(view)).map(([side, sitters]) =>
    h(`div.side.${side}`, {}, ...sitters.map((sitter) => seat(view, sitter, picture(sitter)))),
  );
  return h("div.felt", { "data-crowded": view.sitters.length > 14 }, rows[0], middle(view), rows.slice(1));
}
