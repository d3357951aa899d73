/** Rolls: enough of the notation for sums, `kh` and `min`, and a check of the data that a roll is rebuilt from. */

import { fail } from "./core.mjs";

/** The faces that the next dice will show. */
export const loaded = [];

class Term {
  constructor(data) {
    Object.assign(this, { options: {}, evaluated: true, ...data, class: this.constructor.name });
  }
}
class OperatorTerm extends Term {}
class NumericTerm extends Term {
  get total() {
    return this.number;
  }
}
class Die extends Term {
  get total() {
    return this.results.reduce((sum, { result, count, active }) => sum + (active ? (count ?? result) : 0), 0);
  }
}
export const terms = { Die, OperatorTerm, NumericTerm };

function thrown(text) {
  if (/^[+-]$/.test(text)) return new OperatorTerm({ operator: text });
  if (/^\d+$/.test(text)) return new NumericTerm({ number: Number(text) });
  const [, count, sides, modifier] = /^(\d*)d(\d+)(kh|min\d+)?$/.exec(text) ?? fail(`The stand-in cannot roll ${text}`);
  const [number, faces] = [Number(count || 1), Number(sides)];
  const results = Array.from({ length: number }, () => {
    return { result: loaded.shift() ?? 1 + Math.floor(Math.random() * faces), active: true };
  });
  const highest = results.reduce((best, one) => (one.result > best.result ? one : best));
  for (const one of results) {
    if (modifier === "kh") one.active = one === highest;
    else if (modifier) one.count = Math.max(one.result, Number(modifier.slice(3)));
  }
  return new Die({ number, faces, modifiers: modifier ? [modifier] : [], results });
}

function totalOf(terms) {
  return terms.reduce((sum, term, at) => sum + (term.total ?? 0) * (terms[at - 1]?.operator === "-" ? -1 : 1), 0);
}

export class Roll {
  constructor(formula) {
    Object.assign(this, { class: "Roll", options: {}, formula, terms: [], evaluated: false });
  }

  async evaluate() {
    this.terms = this.formula.replaceAll(" ", "").split(/([+-])/).map(thrown);
    return Object.assign(this, { total: totalOf(this.terms), evaluated: true });
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  static fromJSON(json) {
    return Roll.fromData(JSON.parse(json));
  }

  static fromData(data) {
    if (data.class && data.class !== "Roll") fail(`Unable to recreate ${data.class}`);
    const roll = Object.assign(new Roll(data.formula), data);
    roll.terms = data.terms.map((term) => new (terms[term.class] ?? fail(`There is no term ${term.class}`))(term));
    const alternates = data.terms.every((term, at) => (term.class === "OperatorTerm") === (at % 2 === 1));
    const isEvaluated = [data, ...data.terms].every(({ evaluated }) => evaluated === true);
    if (!(alternates && data.terms.length % 2 && isEvaluated && roll.total === totalOf(roll.terms))) {
      fail(`Not an evaluated roll: ${JSON.stringify(data)}`);
    }
    return roll;
  }
}
