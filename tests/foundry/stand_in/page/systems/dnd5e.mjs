/** dnd5e keeps coins and skills in the actor's own fields, and the rates in its configuration. */

const rates = Object.entries({ pp: 0.1, gp: 1, ep: 2, sp: 10, cp: 100 });

export const CONFIG = {
  DND5E: { currencies: Object.fromEntries(rates.map(([coin, conversion]) => [coin, { conversion }])) },
};
