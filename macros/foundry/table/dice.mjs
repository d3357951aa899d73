/** Dice, each drawn as the solid that it is. */

import { h } from "./dom.mjs";
import { tumble, turnOver } from "./motion.mjs";

/**
 * In a square of 100: the outline, the face that is up, the facets in shade, the edges, and the number's place and room.
 * @typedef {{outline: string, top: string, shade: string, edges: string, number: Numeral}} Solid
 * @typedef {{y: number, size: number, room: number}} Numeral
 */

/** @type {Record<string, Solid>} */
const SOLIDS = {
  d4: {
    outline: "M50 4 99 90H1Z",
    top: "M50 4 87 81H9Z",
    shade: "M50 4 99 90H1L9 81H87Z",
    edges: "M87 81 99 90",
    number: { y: 57, size: 42, room: 40 },
  },
  d6: {
    outline: "M22 6H78Q94 6 94 22V80Q94 96 78 96H22Q6 96 6 80V22Q6 6 22 6Z",
    top: "M23 8H77Q92 8 92 23V73Q92 88 77 88H23Q8 88 8 73V23Q8 8 23 8Z",
    shade: "M6 72Q8 88 23 88H77Q92 88 94 72V80Q94 96 78 96H22Q6 96 6 80Z",
    edges: "",
    number: { y: 48, size: 50, room: 70 },
  },
  d8: {
    outline: "M50 1 93 26V74L50 99 7 74V26Z",
    top: "M50 1 93 74H7Z",
    shade: "M7 74H93L50 99Z",
    edges: "",
    number: { y: 50, size: 42, room: 44 },
  },
  d10: {
    outline: "M50 2 97 42V62L50 98 3 62V42Z",
    top: "M50 2 81 62 50 79 19 62Z",
    shade: "M3 62H19L50 79 81 62H97L50 98Z",
    edges: "M50 79V98",
    number: { y: 51, size: 38, room: 44 },
  },
  d12: {
    outline: "M50 1 79 10 97 35V65L79 90 50 99 21 90 3 65V35L21 10Z",
    top: "M50 15 83 39 71 78H29L17 39Z",
    shade: "M83 39 97 35V65L79 90 50 99 21 90 29 78H71Z",
    edges: "M50 15V1M17 39 3 35M71 78 79 90",
    number: { y: 51, size: 40, room: 48 },
  },
  d20: {
    outline: "M50 0 94 25V75L50 100 6 75V25Z",
    top: "M50 16 83 72H17Z",
    shade: "M94 25V75L50 100 6 75 17 72H83Z",
    edges: "M50 0V16M6 25 50 16 94 25M6 25 17 72 50 100 83 72 94 75",
    number: { y: 53, size: 33, room: 40 },
  },
  // A die with too many faces to draw is as good as a ball.
  ball: {
    outline: "M50 2A48 48 0 1 1 49.9 2Z",
    top: "M36 15H64L85 36V64L64 85H36L15 64V36Z",
    shade: "M85 36 94 32A48 48 0 0 1 32 94L36 85H64L85 64Z",
    edges: "M36 15 32 6M64 15 68 6M85 64 94 68M64 85 68 94M15 64 6 68M15 36 6 32",
    number: { y: 50, size: 42, room: 64 },
  },
  barrel: {
    outline: "M16 12H84L99 50 84 88H16L1 50Z",
    top: "M16 27H84V73H16Z",
    shade: "M1 50 16 73H84L99 50 84 88H16Z",
    edges: "M16 12V88M84 12V88M1 50 16 27M99 50 84 27",
    number: { y: 50, size: 40, room: 60 },
  },
};
/** The cells of a grid of three by three. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const MOST_BARREL_SIDES = 30;

/** @param {number} sides */
function kindOf(sides) {
  if (`d${sides}` in SOLIDS) return `d${sides}`;
  return sides > 0 && sides <= MOST_BARREL_SIDES ? "barrel" : "ball";
}

/**
 * @param {number} sides
 * @param {string} label
 */
function drawing(sides, label) {
  const { outline, top, shade, edges, number } = SOLIDS[kindOf(sides)];
  const { y, size, room } = number;
  const pips = sides === 6 && PIPS[Number(label) - 1];
  const pip = (/** @type {string} */ cell) =>
    h("circle", { cx: 28 + (+cell % 3) * 22, cy: 26 + Math.floor(+cell / 3) * 22, r: label === "1" ? 12 : 8.5 });
  const fontSize = Math.min(size, (room * 1.7) / label.length);
  return h(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    h("path.shadow", { d: outline }),
    h("path.body", { d: outline }),
    h("path.shade", { d: shade }),
    h("path.top", { d: top }),
    edges && h("path.edges", { d: edges }),
    pips ? [...pips].map(pip) : h("text", { x: 50, y, dy: "0.35em", "font-size": fontSize }, label),
  );
}

/**
 * A face with a name, which would not fit on the die, has it written underneath.
 * @param {import("./view.mjs").Die} die
 * @param {string} [when] Differs for each round and each place in a hand. Without it, the die lies still.
 */
export function die({ sides, face, is_secret, label, thrown }, when) {
  const isNamed = label.length > 2 && Number.isNaN(Number(label));
  const kind = sides > 0 ? `d${sides}` : "roll";
  const isLabelled = !(`d${sides}` in SOLIDS) && sides > 0;
  return h("span.die", {
    key: `${when} ${sides} ${label} ${thrown}`,
    role: "img",
    "aria-label": face === null ? `hidden ${kind}` : `${is_secret ? "secret " : ""}${kind}: ${label}`,
    "data-kind": kindOf(sides),
    "data-hidden": face === null && when,
    once: () => [
      drawing(sides, isNamed ? String(face) : label),
      (isNamed || isLabelled) && h("small", {}, isNamed ? label : kind),
    ],
    arrive: (element, gone) => {
      const isRevealed = face !== null && !is_secret && gone.some((old) => old.dataset.hidden === when);
      if (when) (isRevealed ? turnOver : tumble)(element);
    },
  });
}
