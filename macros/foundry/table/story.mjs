/** The latest narration, and what is said to this user alone. */

import { h } from "./dom.mjs";
import { paragraph, plain } from "./lines.mjs";
import { pop } from "./motion.mjs";

/** @typedef {import("./view.mjs").View} View */
/** @typedef {import("./view.mjs").Notice} Notice */

const HEADINGS = { refusal: "That did not work", whisper: "Only you hear this", note: "For your eyes only" };

/**
 * A secret that only lists the dice in one's hand is drawn there already.
 * @param {View} view
 */
function untold(view) {
  const inHand = view.places.flatMap((place) => place.dice).filter((die) => die.is_secret && die.face !== null);
  const faces = String(inHand.map((die) => die.label).sort());
  const listed = (/** @type {import("./view.mjs").Line} */ line) =>
    String(line.flatMap(([text, role]) => (role === "die" ? [text] : [])).sort());
  return view.secrets.filter((line) => !faces || listed(line) !== faces);
}

/**
 * @param {View} view Until there is a story to tell, the rules take its place.
 * @param {boolean} isCovered
 */
export function story(view, isCovered) {
  const isRules = view.phase === "bets";
  const label = isRules ? "The game" : "Narration";
  const lines = (isRules ? view.rules : view.narration).map((line) => paragraph(line));
  return h(
    "section.story",
    { key: label, "aria-label": label, "data-rules": isRules, tabindex: 0, inert: isCovered },
    h(
      "div",
      {},
      isRules && h("h2", {}, "How to play"),
      lines,
      ...untold(view).map((line) => paragraph(line, "p.secret")),
    ),
  );
}

/**
 * @param {Notice[]} all
 * @param {(notice: Notice) => void} dismiss
 */
export function notices(all, dismiss) {
  const drawn = (/** @type {Notice} */ notice) =>
    h(
      "div.notice",
      { key: notice.lines.map(plain).join(), "data-kind": notice.kind, arrive: pop },
      h(
        "div.heading",
        {},
        h("h2", {}, HEADINGS[notice.kind]),
        h("button.close", { type: "button", on: { click: () => dismiss(notice) } }, "Close"),
      ),
      h("div.content", { tabindex: 0 }, ...notice.lines.map((line) => paragraph(line))),
    );
  return h("div.notices", {}, all.map(drawn));
}

/**
 * Such a whisper is on the table already.
 * @param {Notice} notice
 * @param {View | null} view
 */
export function isAmongSecrets({ kind, lines }, view) {
  return kind === "whisper" && lines.every((line) => view?.secrets.map(plain).includes(plain(line)));
}
