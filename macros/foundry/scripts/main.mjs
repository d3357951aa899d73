/** Joins the module to Foundry's hooks. */

import { postIdOf } from "./cards.mjs";
import { openChannel } from "./channel.mjs";
import { claim } from "./commands.mjs";
import { DEFAULT_PORT, ID } from "./protocol.mjs";
import { Relay } from "./relay.mjs";
import { Seat } from "./seat.mjs";
import { addTray } from "./tray.mjs";

const relay = new Relay();
const seat = new Seat(() => (game.user.isGM ? relay.link.trouble : "The GM can link it, or run the game by pasting."));

Hooks.once("init", () => {
  // Every player can read a world's settings. These stay in the GM's browser.
  const inThisBrowser = /** @type {const} */ ({ scope: "client", config: true });
  const onChange = () => game.user.isGM && relay.connect();
  game.settings.register(ID, "code", {
    ...inThisBrowser,
    name: "Pairing code",
    hint: "For the GM only. Type /foundry at the gm-tools prompt to get it.",
    type: String,
    default: "",
    onChange,
  });
  game.settings.register(ID, "port", {
    ...inThisBrowser,
    name: "Port",
    hint: "For the GM only. Change it if you gave /foundry another.",
    type: Number,
    default: DEFAULT_PORT,
    onChange,
  });
  // v13 calls both hooks.
  if (game.release.generation >= 13) Hooks.on("renderChatMessageHTML", (message, html) => rendered(message, html));
  else Hooks.on("renderChatMessage", (message, html) => rendered(message, html[0]));
});

Hooks.once("ready", () => {
  addTray();
  openChannel();
  seat.start();
  if (game.user.isGM) relay.start();
  // Added this late so that the game system and other modules are asked first.
  Hooks.on("chatMessage", (_log, message) => !claim(message, seat, relay));
});

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
function rendered(message, html) {
  if (postIdOf(message)) seat.controls.adopt(message, html);
}
