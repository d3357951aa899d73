/** The table itself: the seats round it, and what lies in the middle. */

import { h } from "./dom.mjs";
import { lantern } from "./lantern.mjs";
import { pop } from "./motion.mjs";
import { coins, fountain } from "./pieces.mjs";
import { hand, pieces, seat } from "./seats.mjs";

/** @typedef {import("./view.mjs").View} View */
/** @typedef {import("./view.mjs").Sitter} Sitter */

const MOST_NAMED_WINNERS = 3;
const MOST_ACROSS = 7;

/**
 * Seats go clockwise, with the viewer's own on the near side.
 * @param {View} view
 */
function sides({ sitters, seat: own }) {
  const ends = sitters.length >= 6 ? 1 : 0;
  const mine = sitters.findIndex((sitter) => sitter.seat === own);
  const near = mine >= 0 && sitters.length <= 4 ? 1 : Math.floor(sitters.length / 2) - ends;
  const far = sitters.length - near - 2 * ends;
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
    h(
      "p",
      {},
      sitter.seat === view.seat ? "You win " : [h("bdi.name", {}, sitter.name), " wins "],
      h("b", {}, sitter.result.replace("+", "")),
    );
  const key = `${view.round} ${won.map((sitter) => sitter.seat)}`;
  const words = won.length > MOST_NAMED_WINNERS ? h("p", {}, `${won.length} winners`) : won.map(named);
  return h("div.winners", { key, arrive: pop }, coins(6, 4, 3), words, fountain(key));
}

/**
 * A runner that is named for a colour wears it.
 * @param {View} view
 * @param {import("./view.mjs").Place} place
 * @param {number} finish
 */
function lane(view, place, finish) {
  const furthest = Math.max(finish, ...view.places.map(({ score }) => Number(score) || 0));
  const isColour = /^[a-z]+$/i.test(place.name) && CSS.supports("color", place.name);
  const colour = isColour ? place.name : "peru";
  const vars = { colour, run: Math.max(Number(place.score) || 0, 0) / furthest, line: finish / furthest };
  return h(
    "div.lane",
    { vars, "data-out": !place.is_in },
    h("bdi.name", {}, place.name),
    h("span.course", {}, h("span.score", {}, place.score || "0", h("span.unseen", {}, ` of ${finish}`))),
    pieces(view, place),
  );
}

/** @param {View} view */
function middle(view) {
  const unseated = view.places.filter((place) => !view.sitters.some((sitter) => sitter.seat === place.seat));
  const { finish } = view;
  const house = unseated.map((place) => (finish ? lane(view, place, finish) : hand(view, place)));
  const isBare = !view.places.length;
  return h(
    "div.middle",
    {},
    isBare && h("p.motto", {}, view.title || "No game yet", view.phase === "bets" && h("small", {}, "Place your bets")),
    house.length > 0 && h(finish ? "div.track" : "div.house", {}, house),
    view.pot && h("p.pot", {}, coins(5, 3, 2), h("span", {}, h("small", {}, "On the table "), h("b", {}, view.pot))),
    view.middle && h("p.standing", { key: view.middle, arrive: pop }, view.middle),
    winners(view),
  );
}

/**
 * @param {View} view
 * @param {(sitter: Sitter) => string} picture
 * @param {boolean} isCovered
 */
export function stage(view, picture, isCovered) {
  const seating = sides(view);
  const rows = Object.entries(seating).map(([side, sitters]) =>
    h(`div.side.${side}`, {}, ...sitters.map((sitter) => seat(view, sitter, picture(sitter)))),
  );
  const across = seating.far.length;
  const company = across > MOST_ACROSS ? "crowd" : view.sitters.length > 6 ? "many" : "few";
  return h(
    "section.stage",
    { "aria-label": "The table", tabindex: 0, inert: isCovered, vars: { across: Math.min(across, MOST_ACROSS) } },
    h("div.felt", { "data-company": company }, lantern(), lantern(), rows[0], middle(view), rows.slice(1)),
  );
}
