/** Dice So Nice. Its dice stay in the air until a test lands them. */

import { fail, strict } from "./core.mjs";

/** The faces of each roll that has been thrown on this page. */
export const thrown = [];
const inTheAir = new Map();

function fly(roll, key) {
  thrown.push(roll.dice.flatMap(({ results }) => results.map(({ result }) => result)));
  if (!inTheAir.has(key)) inTheAir.set(key, Promise.withResolvers());
  return inTheAir.get(key).promise;
}

export function land() {
  for (const { resolve } of inTheAir.values()) resolve(true);
  inTheAir.clear();
}

/** A new message with rolls is hidden until they have landed. One that is updated is not animated. */
export function animate(message) {
  if (!game.dice3d || message.flags["dice-so-nice"]?.skip || !message.rolls.length) return null;
  return Promise.all(message.rolls.map((roll) => fly(roll, message.id)));
}

export const dice3d = strict("game.dice3d", {
  showForRoll: (roll, _user, synchronize) => (synchronize ? fail("The stand-in cannot synchronize") : fly(roll, roll)),
  /** It never answers for a message whose dice are not in the air. */
  waitFor3DAnimationByMessageID: (id) => inTheAir.get(id)?.promise ?? new Promise(() => {}),
});
