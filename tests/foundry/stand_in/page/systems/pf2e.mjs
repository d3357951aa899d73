/** pf2e keeps coins as items, and writes each stack by itself. Its methods have newer names with Foundry 14. */

import { fail, request, strict, world } from "../core.mjs";

export function extend(actor) {
  const held = () => ({ pp: 0, gp: 0, sp: 0, cp: 0, ...actor._source.items });

  async function change(coins, sign) {
    for (const [coin, count] of Object.entries(coins)) {
      const [before, after] = [held()[coin], held()[coin] + sign * count];
      const hook = before ? (after ? "updateItem" : "deleteItem") : "createItem";
      await request("actor", { actor: actor.id, changes: { [`items.${coin}`]: after }, hook });
    }
  }

  const add = (coins) => change(coins, 1);

  async function remove(coins, { byValue = true } = {}) {
    if (byValue) fail("Removing by value would change coins that were not needed");
    if (Object.entries(coins).some(([coin, count]) => count > held()[coin])) return false;
    await change(coins, -1);
    return true;
  }

  const methods =
    world.generation >= 14 ? { addCurrency: add, removeCurrency: remove } : { addCoins: add, removeCoins: remove };
  actor.inventory = strict("ActorInventory", Object.defineProperty(methods, "coins", { get: held }));
  actor.skills = actor._source.skills ?? {};
  actor.perception = actor._source.perception;
}
