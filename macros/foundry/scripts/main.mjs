/** Joins the module to Foundry's hooks. */

import { Backends } from "./backends.mjs";
import { addOpener } from "./cards.mjs";
import { openChannel } from "./channel.mjs";
import { claim } from "./commands.mjs";
import { watchDice } from "./dice.mjs";
import { Relay } from "./relay.mjs";
import { Seat } from "./seat.mjs";
import { registerField } from "./sheets/systems.mjs";

const backends = new Backends();
const seat = new Seat(backends);

Hooks.once("init", () => {
  backends.registerSettings();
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
  if (game.user.isGM) new Relay(backends).start();
  // Added this late so that the game system and other modules are asked first.
  Hooks.on("chatMessage", (_log, message) => !claim(message, seat, (typed) => backends.socket.pair(typed)));
});
