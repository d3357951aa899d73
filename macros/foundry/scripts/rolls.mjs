/** Reads the dice that a user rolled with Foundry itself. */

const MOST_DICE = 100;
const MOST_SIDES = 1e9;

/**
 * Null unless the message is a roll for all to see.
 * @param {ChatMessage.Implementation} message
 */
export function thrownIn({ rolls, whisper, blind }) {
  if (!rolls.length || whisper.length || blind) return null;
  const terms = rolls.flatMap((roll) => roll.terms);
  const thrown = terms.filter(isPlainDie).flatMap((die) => die.results.map(({ result }) => [die.faces ?? 0, result]));
  const isPlain = terms.every((term) => isPlainDie(term) || ("operator" in term && term.operator === "+"));
  const canBeSent =
    thrown.length <= MOST_DICE && thrown.flat().every((n) => Number.isInteger(n) && n > 0 && n <= MOST_SIDES);
  if (!canBeSent) return { dice: [], faces: [], plain: false };
  return { dice: thrown.map(([sides]) => sides), faces: thrown.map(([, face]) => face), plain: isPlain };
}

/**
 * Coins and Fate dice are not of this class.
 * @param {foundry.dice.terms.RollTerm} term
 * @returns {term is foundry.dice.terms.Die}
 */
function isPlainDie(term) {
  return term instanceof foundry.dice.terms.Die && !term.modifiers.length && term.results.every(({ active }) => active);
}
