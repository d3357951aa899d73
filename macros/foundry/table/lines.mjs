/** Lines of narration. */

import { h } from "./dom.mjs";

/** @typedef {import("./view.mjs").Line} Line */

/** An amount of up to this many characters is kept on one line. */
const SHORT_SUM = 16;

/** @param {Line} line */
export const plain = (line) => line.map(([text]) => text).join("");

/**
 * @param {Line} line
 * @param {string} [tag]
 */
export function paragraph(line, tag = "p") {
  const span = (/** @type {Line[0]} */ [text, role]) => {
    if (role === "text") return text;
    const props = { "data-role": role, "data-short": role === "money" && text.length <= SHORT_SUM };
    return h("span", props, role === "roll" ? text.replace(/\d+/g, "d$&") : text);
  };
  return h(tag, { key: JSON.stringify(line), once: () => line.map(span) });
}
