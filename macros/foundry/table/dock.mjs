/** The near edge of the table: one's own money and hand, what is wanted now, and the buttons for it. */

import { h } from "./dom.mjs";
import { hands, plate, stakes } from "./seats.mjs";
import { isMyTurn, ownSitter } from "./view.mjs";

/** @typedef {import("./view.mjs").View} View */
/** @typedef {import("./view.mjs").Button} Button */

/** The GM's tools that are wanted too often to be kept in a panel. */
export const AT_HAND = ["undo", "peek"];

/**
 * A plain bet, or a choice among dice, is worth a tap less.
 * @param {Button[]} buttons
 */
function laidOut(buttons) {
  const asking = buttons.filter((button) => button.fields.length === 1);
  const bets = asking.filter((button) => button.group === "bet" && !button.note);
  return asking.find((button) => button.fields[0].kind === "dice") ?? bets[0];
}

/**
 * @param {View} view
 * @returns {[headline: string, detail: string]}
 */
export function prompt(view) {
  const me = ownSitter(view);
  const cannotDeal = view.gm && view.phase === "bets" && !view.buttons.some((button) => button.line === "deal");
  if (cannotDeal) return ["", `${view.status} You can deal once enough have bet.`];
  // The status ends with the requests, which are drawn with their answers.
  if (view.gm) return ["", view.gm.requests.reduce((status, { text }) => status.replace(text, ""), view.status)];
  if (view.phase === "closed") return ["", view.status];
  if (isMyTurn(view)) return ["Your turn", ""];
  if (view.phase === "play") return ["", view.status];
  if (me?.next_bets.length) return ["You are in", "Waiting for the deal."];
  const canBet = view.buttons.some((button) => button.group === "bet");
  if (!me?.result)
    return canBet ? ["Place your bet", ""] : ["", "The table is full, or its stakes are beyond your purse."];
  const amount = me.result.replace(/^[-+]/, "");
  const outcome = me.has_won ? `You won ${amount}!` : amount === me.result ? "You broke even" : `You lost ${amount}`;
  return [outcome, canBet ? "Play again?" : ""];
}

/**
 * @param {View} view
 * @param {import("./actions.mjs").Actions} actions
 * @param {(sitter: import("./view.mjs").Sitter) => string} picture
 */
export function dock(view, actions, picture) {
  const me = ownSitter(view);
  const requests = view.gm?.requests ?? [];
  const answers = new Set(requests.flatMap((asking) => asking.answers.map((button) => button.line)));
  const atHand = view.gm ? view.extras.filter((button) => AT_HAND.includes(button.line)) : [];
  const buttons = [
    ...view.buttons.filter((button) => !answers.has(button.line)),
    ...atHand.map((button) => ({ ...button, note: "" })),
  ];
  const [headline, detail] = prompt(view);
  return h(
    "section.dock",
    { "aria-label": "Your actions", "data-won": Boolean(me?.has_won && !me.next_bets.length) },
    me && h("div.me", {}, plate(me, picture(me)), hands(view, me), stakes(view, me)),
    h("p.prompt", { tabindex: -1 }, headline && h("b", {}, headline), " ", detail),
    requests.map((asking) =>
      h("div.request", { key: asking.text }, h("p", {}, asking.text), actions.list(asking.answers)),
    ),
    actions.list(buttons, laidOut(buttons)),
  );
}
