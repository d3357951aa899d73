/** Puts the macros of hotbar.json on this user's hotbar. */

const SLOTS = Array.from({ length: 50 }, (_, index) => index + 1);

/** A second run adds only what is missing. Gives what to tell the user. */
export async function addMacros() {
  /** @type {{name: string, command: string, img: string, for: string}[]} */
  const all = await (await fetch(new URL("../hotbar.json", import.meta.url))).json();
  const wanted = all.filter((macro) => macro.for === (game.user.isGM ? "gm" : "player"));
  // The published types lose the fields of a macro that is in a collection.
  const existing = /** @type {Macro.Implementation[]} */ (/** @type {unknown} */ (game.macros.contents));
  const places = [];
  for (const { name, command, img } of wanted) {
    const own = existing.find((macro) => macro.command === command && macro.author?.id === game.user.id);
    const macro = own ?? (await Macro.create({ name, command, img, type: "chat" }));
    if (!macro) throw new Error(`The macro ${name} was not made.`);
    const held = SLOTS.find((slot) => game.user.hotbar[slot] === macro.id);
    const slot = held ?? SLOTS.find((slot) => !game.macros.get(game.user.hotbar[slot] ?? ""));
    if (slot && !held) await game.user.assignHotbarMacro(macro, slot);
    places.push(`${name} (${slot ? `slot ${slot}` : "no free slot: see the Macro Directory"})`);
  }
  return `On your hotbar: ${places.join(", ")}.`;
}
