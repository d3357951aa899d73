/** A corner of this page for what no chat document may hold. It shows even when the sidebar is closed. */

import { element, lineElement } from "./markup.mjs";

const MOST_NOTICES = 4;
const BRIEF_MS = 12_000;

const notices = element("div", "notices");
notices.setAttribute("aria-live", "polite");

/** Holds the controls while the chat has no card. */
export const dock = element(
  "div",
  "dock",
  closer(() => (dock.hidden = true)),
);
dock.hidden = true;

export function addTray() {
  document.body.append(element("aside", "tray", notices, dock));
}

/**
 * A refusal or a piece of news goes by itself. Others stay until they are closed, or newer ones push them out.
 * @param {import("./protocol.mjs").Notice} notice
 */
export function showNotice({ kind, lines }) {
  const shown = element("div", "notice", element("div", "lines", ...lines.map(lineElement)));
  shown.dataset.kind = kind;
  shown.append(closer(() => shown.remove()));
  notices.append(shown);
  if (notices.children.length > MOST_NOTICES) notices.firstElementChild?.remove();
  notices.scrollTop = shown.offsetTop;
  if (kind === "refusal" || kind === "news") setTimeout(() => shown.remove(), BRIEF_MS);
}

/**
 * @param {"refusal" | "news" | "whisper"} kind
 * @param {string[]} texts
 */
export function tell(kind, ...texts) {
  showNotice({ kind, lines: texts.map((text) => [[text, "text"]]) });
}

/** @param {() => void} close */
function closer(close) {
  const button = element("button", "close");
  button.type = "button";
  button.setAttribute("aria-label", "Close");
  button.addEventListener("click", close);
  return button;
}
