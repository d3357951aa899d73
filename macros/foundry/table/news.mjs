/** What a screen reader is told of a new view: only what has changed. */

import { prompt } from "./dock.mjs";
import { plain } from "./lines.mjs";
import { isMyTurn } from "./view.mjs";

/** @typedef {import("./view.mjs").View} View */

/**
 * Narration is a window on the latest lines, so the new ones are those after its overlap with the window before.
 * @param {string[]} before
 * @param {string[]} now
 */
function added(before, now) {
  const start = before.findIndex((_, from) => before.slice(from).every((line, place) => line === now[place]));
  return start < 0 ? now : now.slice(before.length - start);
}

/**
 * @param {View} before
 * @param {View} view
 */
export function news(before, view) {
  const fresh = (/** @type {(view: View) => string[]} */ of) => added(of(before), of(view));
  const told = fresh(({ narration }) => narration.map(plain));
  const [headline] = prompt(view);
  const isAskedAgain = isMyTurn(view) && told.length > 0;
  return [
    ...told,
    ...fresh(({ secrets }) => secrets.map(plain)),
    ...fresh(({ gm }) => gm?.requests.map(({ text }) => text) ?? []),
    ...(headline && (isAskedAgain || headline !== prompt(before)[0]) ? [headline] : []),
  ];
}
