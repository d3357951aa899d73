/** Lines of narration. */

import { h } from "./dom.mjs";

/** @typedef {import("./view.mjs").Line} Line */

/** @param {Line} line */
export const plain = (line) => line.map(([text]) => text).join("");

/**
 * @param {Line} line
 * @param {string} [tag]
 */
export function paragraph(line, tag = "p") {
  const span = (/** @type {Line[0]} */ [text, role]) => {
    if (role === "text") return text;
    return h("span", { "data-role": role }, role === "roll" ? text.replace(/\d+/g, "d$&") : text);
  };
  return h(tag, { key: JSON.stringify(line), once: () => line.map(span) });
}

/**
 * Narration is a window on the latest lines, so the new ones are those after its overlap with the window before.
 * @param {string[]} before
 * @param {string[]} now
 */
export function added(before, now) {
  const start = before.findIndex((_, from) => before.slice(from).every((line, place) => line === now[place]));
  return start < 0 ? now : now.slice(before.length - start);
}
