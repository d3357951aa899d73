/** Actors and their items, as every game system has them. */

import { collection, Hooks, on, request, strict, world } from "../core.mjs";
import * as dnd5e from "./dnd5e.mjs";
import * as pf2e from "./pf2e.mjs";

const system = { dnd5e, pf2e }[world.system] ?? {};

export const getProperty = (object, path) => path.split(".").reduce((part, key) => part?.[key], object);
export const CONFIG = strict("CONFIG", system.CONFIG ?? {});

function actorOf(id, _source) {
  const actor = {
    id,
    _source,
    visible: true,
    img: "icons/svg/mystery-man.svg",
    get name() {
      return actor._source.name;
    },
    get flags() {
      return actor._source.flags;
    },
    get system() {
      return structuredClone(actor._source.system);
    },
    testUserPermission: (user, level) => user.isGM || (level === "OWNER" && actor._source.owners.includes(user.id)),
    update: (changes) => request("actor", { actor: id, changes, hook: "updateActor" }),
  };
  system.extend?.(actor);
  return strict("Actor", actor);
}

export const actors = collection(
  "game.actors",
  Object.entries(world.actors).map(([id, source]) => actorOf(id, source)),
);

on.actor = ({ actor, source, hook }) => {
  if (!actors.get(actor)) actors.contents.push(actorOf(actor, source));
  actors.get(actor)._source = source;
  Hooks.callAll(hook, actors.get(actor));
};
