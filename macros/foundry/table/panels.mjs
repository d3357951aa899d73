/** What is one tap away: the rules, the story so far, a character's tricks and the GM's tools. */

import { AT_HAND } from "./dock.mjs";
import { h } from "./dom.mjs";
import { paragraph } from "./lines.mjs";

/** @typedef {import("./view.mjs").View} View */
/** @typedef {import("./view.mjs").Account} Account */
/** @typedef {{name: string, title: string, draw: () => import("./dom.mjs").Child}} Panel */

/** These stay open after a press. Any other closes, since what it did is seen on the table. */
export const SHOWS_RESULTS = ["House", "Ledger"];

/** @param {Account[]} accounts */
function ledger(accounts) {
  const heads = ["Name", "Money", "Tonight", "All time"].map((name) => h("th", { scope: "col" }, name));
  const row = (/** @type {Account} */ { name, money, tonight, all_time, besides }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, name), besides.length > 0 && h("small", {}, besides.join(", "))),
      [money, tonight, all_time].map((amount) => h("td", {}, amount)),
    );
  return h("table.ledger", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, accounts.map(row)));
}

/**
 * Those that have something in them.
 * @param {View} view
 * @param {import("./actions.mjs").Actions} actions
 * @returns {Panel[]}
 */
export function panels(view, actions) {
  const extras = (/** @type {string[]} */ ...groups) =>
    view.extras.filter((button) => groups.includes(button.group) && !AT_HAND.includes(button.line));
  /** @type {(name: string, title: string, buttons: import("./view.mjs").Button[]) => Panel[]} */
  const ofButtons = (name, title, buttons) =>
    buttons.length ? [{ name, title, draw: () => actions.list(buttons) }] : [];
  /** @type {(name: string, title: string, lines: import("./view.mjs").Line[]) => Panel[]} */
  const ofLines = (name, title, lines) =>
    lines.length ? [{ name, title, draw: () => lines.map((line) => paragraph(line)) }] : [];
  const rules = ofLines("Rules", "How to play", view.rules);
  const { gm } = view;
  if (!gm) {
    return [
      ...rules,
      ...ofLines("Story", "So far", view.narration),
      ...ofButtons("Tricks", "Luck, cheating and reading people", extras("character")),
      ...ofButtons("Deals", "Side bets, things and loans", extras("dealings")),
    ];
  }
  return [
    ...ofButtons("Games", "Pick a game", gm.games),
    ...ofButtons("House", "House rules", gm.house_rules),
    ...ofButtons("People", "Players, NPCs and their bets", extras("people", "bet")),
    ...ofButtons("Round", "The round", extras("round", "looking")),
    { name: "Ledger", title: "The ledger", draw: () => [actions.list(extras("money")), ledger(gm.ledger)] },
    ...rules,
  ];
}

/**
 * @param {Panel[]} all
 * @param {Panel | undefined} open
 * @param {(name: string) => void} choose
 */
export function tabs(all, open, choose) {
  const tab = (/** @type {Panel} */ { name }) => {
    const isOpen = name === open?.name;
    const props = { key: name, type: "button", "data-tab": name, "aria-expanded": String(isOpen) };
    return h("button", { ...props, on: { click: () => choose(isOpen ? "" : name) } }, name);
  };
  return h("nav.tabs", { "aria-label": "More" }, all.map(tab));
}

/**
 * @param {Panel} open
 * @param {() => void} close
 */
export const panel = ({ name, title, draw }, close) =>
  h(
    "section.panel",
    { key: name, "data-panel": name, "aria-label": title },
    h("div.heading", {}, h("h2", {}, title), h("button.close", { type: "button", on: { click: close } }, "Close")),
    h("div.content", { tabindex: 0, role: "group", "aria-label": title }, draw()),
  );
