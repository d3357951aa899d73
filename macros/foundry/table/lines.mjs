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
