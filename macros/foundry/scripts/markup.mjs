/** Builds elements. Text only ever goes into text nodes, so it stays text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} name The class, without the module's prefix.
 * @param {(Node | string)[]} children
 */
export function element(tag, name, ...children) {
  const made = document.createElement(tag);
  made.className = `gm-tools-${name}`;
  made.append(...children);
  return made;
}

/** @param {import("./protocol.mjs").Line} line */
export function lineElement(line) {
  const spans = line.map(([text, role]) => element("span", `as-${role}`, role === "money" ? unbroken(text) : text));
  return element("div", "line", ...spans);
}

/**
 * One of Foundry's own notifications, which takes HTML and goes after a few seconds.
 * @param {"info" | "warn"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications[level](element("span", "text", text).innerHTML);
}

/**
 * Keeps a number on the same line as its coin.
 * @param {string} amount
 */
function unbroken(amount) {
  return amount.replace(/(\d) (?=\p{L})/gu, "$1\u00a0");
}

/**
 * Foundry turns `[[1d6]]`, `@UUID[...]`, `&Reference[...]` and addresses in a message into rolls and links, even when
 * they are written as entities. An invisible word joiner breaks each pattern.
 * @param {string} text
 */
export function defused(text) {
  return text.replace(/[[@&](?!\s)|:(?=\/)|\bwww(?=\.)/gi, "$&\u2060");
}

/**
 * What was typed in the chat box. From v14 it comes as HTML, except from a macro.
 * @param {string} message
 */
export function typedText(message) {
  let text = message;
  if (game.release.generation >= 14 && message.startsWith("<")) {
    const spaced = message.replace(/<br\b|<\/p>/gi, " $&");
    text = new DOMParser().parseFromString(spaced, "text/html").body.textContent ?? "";
  }
  return text.replace(/\s+/g, " ").trim();
}
