/** Narration as public chat cards. A round has one, which grows as the round goes on. */

import { defused, element, lineElement } from "./markup.mjs";
import { ID } from "./protocol.mjs";
import { rollOf } from "./rolls.mjs";

/** @typedef {import("./protocol.mjs").Post} Post */
/** @typedef {ChatMessage.Implementation} Message */

const SPEAKER = "The Tavern";
/** Older parts are folded away, so that a card stays short enough to read in the sidebar. */
const PARTS_IN_SIGHT = 3;
/** A card that is further up the log than this is left as it is, and its round gets another. */
const MESSAGES_IN_REACH = 100;

/**
 * A player can put any flag on a message of their own.
 * @param {Message} message
 */
export function isOurs(message) {
  return Boolean(message.author?.isGM && message.flags[ID]?.posts);
}

/** @param {Post} post */
export function isPosted({ id }) {
  return messages().some((message) => isOurs(message) && message.flags[ID]?.posts?.includes(id));
}

/** @param {Post} post */
export async function postOnce(post) {
  if (isPosted(post)) return;
  const inReach = messages().slice(-MESSAGES_IN_REACH).filter(isOurs);
  const own = inReach.findLast((message) => post.card && message.flags[ID]?.card === post.card);
  for (const other of post.undone.length ? inReach.filter((message) => message !== own) : []) {
    const card = cardIn(other);
    if (markUndone(card, post.undone)) await other.update({ content: card.outerHTML });
  }
  await (own ? extend(own, post) : create(post));
}

/**
 * Gives a round's card a button that opens the window. It is in no document, and works in a detached chat too.
 * @param {Message} message
 * @param {HTMLElement} html
 * @param {() => void} open
 */
export function addOpener(message, html, open) {
  if (!isOurs(message) || !message.flags[ID]?.card) return;
  const button = Object.assign(element("button", "opener", "Open the table"), { type: "button" });
  button.addEventListener("click", open);
  html.querySelector(".gm-tools-card")?.append(button);
}

/** @param {Post} post */
async function create(post) {
  const card = element("div", "card", partOf(post));
  if (post.title) card.prepend(element("div", "title", defused(post.title)));
  // Without this, a message with dice may follow the GM's roll mode.
  /** @type {object} */
  const inPublic = game.release.generation >= 14 ? { messageMode: "public" } : { rollMode: "publicroll" };
  const message = await ChatMessage.create(
    {
      content: card.outerHTML,
      speaker: { alias: SPEAKER },
      rolls: post.card ? [] : post.rolls.map(rollOf),
      whisper: [],
      blind: false,
      // Every page has thrown these dice already.
      flags: { [ID]: { card: post.card, posts: [post.id] }, "dice-so-nice": { skip: true } },
    },
    inPublic,
  );
  if (!message) throw new Error("Another module stopped the message.");
}

/**
 * @param {Message} message
 * @param {Post} post
 */
async function extend(message, post) {
  const card = cardIn(message);
  markUndone(card, post.undone);
  card.append(partOf(post));
  const older = [...card.querySelectorAll(":scope > .gm-tools-part")].slice(0, -PARTS_IN_SIGHT);
  if (older.length && !card.querySelector("details")) {
    older[0].before(element("details", "earlier", element("summary", "summary", "Earlier in this round")));
  }
  card.querySelector("details")?.append(...older);
  const posts = [...(message.flags[ID]?.posts ?? []), post.id];
  if (!(await message.update({ content: card.outerHTML, flags: { [ID]: { posts } } }))) {
    throw new Error("Another module stopped the change.");
  }
}

/**
 * Whether the card had anything of those steps.
 * @param {Element} card
 * @param {string[]} steps
 */
function markUndone(card, steps) {
  const parts = [...card.querySelectorAll(".gm-tools-part:not([data-undone])")];
  const undone = parts.filter((part) => steps.includes(part.getAttribute("data-step") ?? ""));
  for (const part of undone) {
    part.setAttribute("data-undone", "true");
    part.prepend(element("div", "undone", "Undone"));
  }
  return undone.length > 0;
}

/** @param {Post} post */
function partOf({ lines, step }) {
  const shown = lines.map((line) => lineElement(line.map(([text, role]) => [defused(text), role])));
  const part = element("div", "part", ...shown);
  part.dataset.step = step;
  return part;
}

/** @param {Message} message */
function cardIn({ content }) {
  return new DOMParser().parseFromString(content, "text/html").querySelector(".gm-tools-card") ?? element("div", "card");
}

/** The published types lose the fields of a message that is in a collection. */
export function messages() {
  return /** @type {Message[]} */ (/** @type {unknown} */ (game.messages.contents));
}
