/** Reads the actors for gm-tools, and makes the changes that it asks for. docs/developers/foundry-sheets-design.md says why so. */

import { notify } from "../markup.mjs";
import { ID } from "../protocol.mjs";
import { fieldChanges, thisSystem } from "./systems.mjs";

/**
 * @typedef {import("../protocol.mjs").Change} Change
 * @typedef {import("./systems.mjs").SystemActor} SystemActor
 */

const CHANGES = /** @type {const} */ ([
  ...["updateUser", "createUser", "deleteUser", "updateActor", "deleteActor", "createItem", "updateItem", "deleteItem"],
  ...["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"],
]);
/** How long another page has to finish a change that it has begun. */
const GRACE_MS = 3_000;

export class Scribe {
  #send;
  #leads = false;
  #sent = "";
  /** @type {string[]} */
  #watched = [];
  /** @type {Set<string>} Actors that Foundry would not change. */
  #refused = new Set();
  /** @type {Set<string>} Half-done marks that no page can still be at work on. */
  #abandoned = new Set();
  #isReportQueued = false;
  /** One thing at a time, so that no reading shows a change of this page's in its middle. */
  #queue = Promise.resolve();

  /** @param {(frame: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  start() {
    for (const hook of CHANGES) Hooks.on(hook, () => this.#reportSoon());
    fieldChanges.addEventListener("change", () => this.#reportSoon());
  }

  /** @param {boolean} leads */
  setLead(leads) {
    this.#leads = leads;
    this.#sent = "";
    this.#reportSoon();
  }

  /** @param {import("../protocol.mjs").Writes} writes */
  write({ changes, watch }) {
    this.#watched = watch;
    for (const change of changes) this.#enqueue(() => this.#make(change));
    this.#reportSoon();
  }

  /** @param {() => Promise<void>} task */
  #enqueue(task) {
    this.#queue = this.#queue
      .then(task)
      .catch((error) => notify("warn", `A character sheet could not be read. ${error}`));
  }

  #reportSoon() {
    if (!this.#leads || this.#isReportQueued) return;
    this.#isReportQueued = true;
    this.#enqueue(() => this.#report());
  }

  async #report() {
    this.#isReportQueued = false;
    const world = readWorld(this.#watched);
    const begun = Object.values(world.actors).filter(
      ({ mark, isHalfDone }) => isHalfDone && !this.#abandoned.has(mark),
    );
    for (const { mark } of begun) {
      setTimeout(() => {
        this.#abandoned.add(mark);
        this.#reportSoon();
      }, GRACE_MS);
    }
    if (begun.length || !this.#leads || JSON.stringify(world) === this.#sent) return;
    this.#sent = JSON.stringify(world);
    this.#send({ type: "actors", world });
  }

  /** @param {Change} change */
  async #make(change) {
    const actor = actorOf(change.actor);
    if (!this.#leads || !actor || this.#refused.has(change.actor)) return;
    if (markOn(actor).mark === change.follows && holds(actor, change.before)) {
      try {
        await this.#writeOn(actor, change);
      } catch (error) {
        this.#refused.add(change.actor);
        notify("warn", `Foundry did not change ${actor.name}'s coins. Reload this page to try again. ${error}`);
      }
    } else {
      // The actor may be back as it was reported, and gm-tools must then ask again.
      this.#sent = "";
    }
    this.#reportSoon();
  }

  /**
   * @param {SystemActor} actor
   * @param {Change} change
   */
  async #writeOn(actor, { mark, before, after }) {
    const { updateOf, add } = thisSystem();
    /** @type {(isHalfDone: boolean, coins?: object) => Promise<void>} */
    const update = async (isHalfDone, coins) => {
      await actor.update({ ...coins, flags: { [ID]: { mark, isHalfDone } } });
      if (markOn(actor).mark !== mark) throw new Error("Another module may have stopped the change.");
    };
    if (!add) return update(false, updateOf?.(after));
    await update(true);
    // Another page may have come to lead, and have been given the same change.
    if (!this.#leads || !holds(actor, before)) return;
    const [[coin, count]] = Object.entries(after);
    await add(actor, coin, count - before[coin]);
    if (holds(actor, before)) throw new Error("The game system left them as they were.");
    await update(false);
  }
}

/**
 * @param {string} id
 * @returns {SystemActor}
 */
function actorOf(id) {
  return game.actors.get(id);
}

/** @param {string[]} watched */
function readWorld(watched) {
  const system = thisSystem();
  /** @param {SystemActor} actor */
  const hasCoins = (actor) => actor && Object.keys(system.coins(actor)).length;
  const users = game.users.contents.map((user) => {
    // A player can pick a character that they may only look at.
    const actor = actorOf(user.character?.id ?? "");
    const isTheirs = !user.isGM && actor?.testUserPermission(user, "OWNER") && hasCoins(actor);
    const { id, name, character, isGM } = user;
    return {
      account: `foundry:${id}`,
      name,
      character: character?.name ?? "",
      isGm: isGM,
      actor: isTheirs ? actor.id : "",
    };
  });
  const actors = [...users.map(({ actor }) => actor), ...watched].flatMap((id) => {
    const actor = actorOf(id);
    if (!actor || !hasCoins(actor)) return [];
    const skills = { bonuses: whole(system.bonuses?.(actor)), passives: whole(system.passives?.(actor)) };
    return [/** @type {const} */ ([id, { name: actor.name, coins: system.coins(actor), ...markOn(actor), ...skills }])];
  });
  const rules = { system: game.system.id, rates: system.rates?.() ?? {}, isAtomic: !system.add };
  return { id: game.world.id, ...rules, users, actors: Object.fromEntries(actors) };
}

/**
 * Its owner can put anything in an actor's flags.
 * @param {SystemActor} actor
 */
function markOn(actor) {
  const { mark = "", isHalfDone } = actor.flags[ID] ?? {};
  return { mark: String(mark).slice(0, 100), isHalfDone: isHalfDone === true };
}

/**
 * @param {SystemActor} actor
 * @param {Record<string, number>} counts
 */
function holds(actor, counts) {
  const coins = thisSystem().coins(actor);
  return Object.entries(counts).every(([coin, count]) => coins[coin] === count);
}

/** @param {Record<string, number>} scores */
function whole(scores = {}) {
  return Object.fromEntries(
    Object.entries(scores).filter(([, score]) => Number.isInteger(score) && Math.abs(score) < 1000),
  );
}
