/** Joins the module to Foundry's hooks. */

import { addOpener } from "./cards.mjs";
import { openChannel } from "./channel.mjs";
import { claim } from "./commands.mjs";
import { watchDice } from "./dice.mjs";
import { Relay } from "./relay.mjs";
import { Seat } from "./seat.mjs";
import { registerField } from "./sheets/systems.mjs";
import { SocketBackend } from "./socket.mjs";

const backend = new SocketBackend();
const seat = new Seat(() => (game.user.isGM ? backend.trouble : "The GM can link it, or run the game by pasting."));

Hooks.once("init", () => {
  backend.registerSettings();
  registerField();
  const open = () => void seat.window.open();
  // v13 calls both hooks.
  if (game.release.generation >= 13) Hooks.on("renderChatMessageHTML", (message, html) => addOpener(message, html, open));
  else Hooks.on("renderChatMessage", (message, html) => addOpener(message, html[0], open));
});

Hooks.once("ready", () => {
  openChannel();
  watchDice();
  seat.start();
  if (game.user.isGM) new Relay(backend).start();
  // Added this late so that the game system and other modules are asked first.
  Hooks.on("chatMessage", (_log, message) => !claim(message, seat, (typed) => backend.pair(typed)));
});
