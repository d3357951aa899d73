/** Reads the dice that a user rolled with Foundry itself, and makes Foundry's rolls of those that gm-tools rolled. */

const MOST_DICE = 100;
const MOST_SIDES = 1e9;

/**
 * Null unless the message is a roll. The faces of a private one stay where they are.
 * @param {ChatMessage.Implementation} message
 */
export function thrownIn({ rolls, whisper, blind, flavor }) {
  if (!rolls.length) return null;
  const isPrivate = Boolean(whisper.length || blind);
  const terms = rolls.flatMap((roll) => roll.terms);
  // Such a roll was made for something else, such as perception.
  const commented = Boolean(flavor) || terms.some(({ options }) => options.flavor);
  const thrown = terms.filter(isPlainDie).flatMap((die) => die.results.map(({ result }) => [die.faces ?? 0, result]));
  const isPlain = terms.every((term) => isPlainDie(term) || ("operator" in term && term.operator === "+"));
  const canBeSent =
    thrown.length <= MOST_DICE && thrown.flat().every((n) => Number.isInteger(n) && n > 0 && n <= MOST_SIDES);
  if (!canBeSent) return { dice: [], faces: [], plain: false, private: isPrivate };
  const faces = isPrivate ? [] : thrown.map(([, face]) => face);
  return { dice: thrown.map(([sides]) => sides), faces, plain: isPlain, private: isPrivate, commented };
}

/**
 * Coins and Fate dice are not of this class.
 * @param {foundry.dice.terms.RollTerm} term
 * @returns {term is foundry.dice.terms.Die}
 */
function isPlainDie(term) {
  return term instanceof foundry.dice.terms.Die && !term.modifiers.length && term.results.every(({ active }) => active);
}

/**
 * Dice that have already fallen, as one of Foundry's rolls.
 * @param {import("./protocol.mjs").Die[]} dice
 */
export function rollOf(dice) {
  const groups = [...new Set(dice.map(([sides]) => sides))].map((faces) => {
    const results = dice.filter(([sides]) => sides === faces).map(([, result, active]) => ({ result, active }));
    return { class: "Die", options: {}, evaluated: true, number: results.length, faces, modifiers: [], results };
  });
  const plus = { class: "OperatorTerm", options: {}, evaluated: true, operator: "+" };
  // It names no class, because a game system may have put its own in the place of Roll.
  const roll = {
    options: {},
    formula: groups.map(({ number, faces }) => `${number}d${faces}`).join(" + "),
    terms: groups.flatMap((group) => [{ ...plus }, group]).slice(1),
    total: dice.reduce((sum, [, face, counts]) => sum + (counts ? face : 0), 0),
    evaluated: true,
  };
  return Roll.fromJSON(JSON.stringify(roll));
}
