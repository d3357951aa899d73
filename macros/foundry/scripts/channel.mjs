/** Messages between pages, over Foundry's socket. Each goes to the users that it names, and to nobody else. */

import { ID, newId } from "./protocol.mjs";

/**
 * @typedef {{type: "input", id: string, link: string, line: string, request: string}} Input
 * @typedef {{type: "shown", shown: import("./protocol.mjs").Shown}} Shown
 * @typedef {{type: "dice", rolls: import("./protocol.mjs").Die[][]}} Thrown
 * @typedef {{type: "notice", notice: import("./protocol.mjs").Notice}} Told
 * @typedef {{type: "roll-call" | "at-work", page: string}} RollCall
 * @typedef {Input | Shown | Thrown | Told | RollCall | {type: "ask"} | {type: "unlinked"}} Message
 * @typedef {(message: Message, sender: User.Stored) => void} Listener
 */

const CHANNEL = `module.${ID}`;
const PAGE = newId();
/** @type {Listener[]} */
const listeners = [];

export function openChannel() {
  // Foundry's server adds `senderId`. Anything in the payload may be forged.
  game.socket.on(CHANNEL, (/** @type {any} */ payload, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && payload?.message && payload.page !== PAGE) hear(payload.message, sender);
  });
}

/** @param {Listener} listener */
export function listen(listener) {
  listeners.push(listener);
}

/**
 * Reaches every page of those users, this one included.
 * @param {string[]} recipients
 * @param {Message} message
 */
export function sendTo(recipients, message) {
  if (!recipients.length) return;
  game.socket.emit(CHANNEL, { page: PAGE, message }, { recipients });
  if (recipients.includes(game.user.id)) hear(message, game.user);
}

/** @param {Message} message */
export function sendToGms(message) {
  sendTo(
    game.users.contents.filter((user) => user.isGM).map((user) => user.id),
    message,
  );
}

/** @type {Listener} */
function hear(message, sender) {
  for (const listener of listeners) listener(message, sender);
}
