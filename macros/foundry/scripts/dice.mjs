/** Dice So Nice: has it throw the table's dice on this page, and says when those in the air have landed. */

import { rollOf } from "./rolls.mjs";

/** It may never report on dice that it has no model for. */
const SIDES_WITH_MODELS = [4, 6, 8, 10, 12, 20, 100];
const LONGEST_THROW_MS = 6_000;

/** @type {Promise<unknown>} */
let landing = Promise.resolve();

/** Whoever asks first is answered first. */
export const landed = () => landing;

/** A user's own roll may be the table's next move, which must not show before it. */
export function watchDice() {
  Hooks.on("createChatMessage", (message) => {
    const hasModels = message.rolls.some(({ dice }) => dice.some(({ faces }) => SIDES_WITH_MODELS.includes(faces ?? 0)));
    const isThrown = hasModels && !message.whisper.length && !message.flags["dice-so-nice"]?.skip;
    if (isThrown && game.dice3d) waitFor(game.dice3d.waitFor3DAnimationByMessageID(message.id ?? ""));
  });
}

/**
 * Each page throws for itself, since a card that is only updated sets off no animation.
 * @param {import("./protocol.mjs").Die[][]} rolls
 * @param {User.Stored} gm
 */
export function throwDice(rolls, gm) {
  for (const dice of rolls) if (game.dice3d) waitFor(game.dice3d.showForRoll(rollOf(dice), gm, false));
}

/** @param {Promise<unknown>} animation */
function waitFor(animation) {
  // A page that is out of sight draws nothing, and a GM's would hold up everyone's cards.
  if (document.hidden) return;
  const tooLong = new Promise((resolve) => setTimeout(resolve, LONGEST_THROW_MS));
  landing = Promise.allSettled([landing, Promise.race([animation, tooLong])]).then(() => {});
}
