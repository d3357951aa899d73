/** Where each game system keeps an actor's coins and skills. Nothing here works out a sum. */

import { ID } from "../protocol.mjs";

/**
 * @typedef {Record<string, number>} Numbers
 * @typedef {any} SystemActor An actor, with whatever its game system adds.
 */

/**
 * A system has either `updateOf`, if its coins are fields of the actor, or `add`.
 * @typedef {object} System
 * @property {(actor: SystemActor) => Numbers} coins
 * @property {(actor: SystemActor) => Numbers} [bonuses]
 * @property {(actor: SystemActor) => Numbers} [passives]
 * @property {() => Numbers} [rates]
 * @property {(counts: Numbers) => Numbers} [updateOf]
 * @property {(actor: SystemActor, coin: string, count: number) => Promise<unknown>} [add]
 */

const PF2E_RATES = { pp: 1, gp: 10, sp: 100, cp: 1000 };

/** @type {Record<string, System>} */
const KNOWN = {
  dnd5e: {
    ...inField("system.currency"),
    bonuses: ({ system }) => ({ ...each(system.skills, "total"), ...each(system.abilities, "mod") }),
    passives: ({ system }) => each(system.skills, "passive"),
    rates: () => each(/** @type {any} */ (CONFIG).DND5E.currencies, "conversion"),
  },
  pf2e: {
    coins({ inventory: { coins } }) {
      return Object.fromEntries(Object.keys(PF2E_RATES).map((coin) => [coin, coins[coin]]));
    },
    bonuses: ({ skills, perception, system }) => each({ ...skills, perception, ...system.abilities }, "mod"),
    rates: () => PF2E_RATES,
    add({ inventory }, coin, count) {
      const [add, remove] =
        "addCurrency" in inventory ? ["addCurrency", "removeCurrency"] : ["addCoins", "removeCoins"];
      // By value, pf2e would choose the coins and make change by itself.
      return count > 0 ? inventory[add]({ [coin]: count }) : inventory[remove]({ [coin]: -count }, { byValue: false });
    },
  },
};

export function registerField() {
  game.settings.register(ID, "coins", {
    scope: "world",
    config: !(game.system.id in KNOWN),
    name: "Field that holds coins",
    hint: "Such as system.currency. Then type /sheets on, to see how players would bet with the coins on their sheets.",
    type: String,
    default: "",
    onChange: () => fieldChanges.dispatchEvent(new Event("change")),
  });
}

export const fieldChanges = new EventTarget();

/** @returns {System} */
export function thisSystem() {
  const field = game.settings.get(ID, "coins").trim();
  return KNOWN[game.system.id] ?? inField(`system.${field.replace(/^(actor\.)?system\./, "")}`);
}

/**
 * The field is a group of numbers, or one number, whose coin has the empty name.
 * @param {string} path
 * @returns {System}
 */
function inField(path) {
  return {
    coins(actor) {
      // A value that the system derives, or that an effect changes, could not be written back.
      const stored = /** @type {unknown} */ (foundry.utils.getProperty(actor._source, path));
      const entries = Object.entries(stored && typeof stored === "object" ? stored : { "": stored });
      return Object.fromEntries(entries.filter(([, count]) => isCount(count)).map(([coin, n]) => [coin, Number(n)]));
    },
    updateOf: (counts) =>
      Object.fromEntries(Object.entries(counts).map(([coin, n]) => [coin ? `${path}.${coin}` : path, n])),
  };
}

/**
 * Some systems store a number as text, and an emptied box as null.
 * @param {unknown} count
 */
function isCount(count) {
  return (count === null || ["number", "string"].includes(typeof count)) && Math.abs(Number(count)) <= 1e15;
}

/**
 * The number that each member of a group has under this key, where it has one.
 * @param {Record<string, any> | undefined} group
 * @param {string} key
 * @returns {Numbers}
 */
function each(group, key) {
  const found = Object.entries(group ?? {}).map(([name, member]) => [name, member?.[key]]);
  return Object.fromEntries(found.filter(([, number]) => Number.isFinite(number)));
}
