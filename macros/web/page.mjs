/** A player's page, the GM's or the shared screen, as its address says. It passes frames to and from the table. */

import { plain } from "../foundry/table/lines.mjs";
import { Table } from "../foundry/table/table.mjs";
import { isMyTurn } from "../foundry/table/view.mjs";
import { Connection } from "./connection.mjs";
import { Door } from "./door.mjs";
import { part } from "./parts.mjs";

/** @typedef {import("./connection.mjs").Frame} Frame */
/** @typedef {Extract<Frame, {type: "shown"}>} Shown */

const UNANSWERED = "The connection was lost just then. Look at the table to see whether that counted.";
/** A longer one might not fit in a frame, and the server would close the page. */
const LONGEST_LINE = 1000;
const TOO_LONG = "That is too long. Keep it under 1,000 characters.";
const role = location.pathname.replaceAll("/", "") || "player";
const tokenKey = `gm-tools ${role}`;
const chooser = part("#tables select", HTMLSelectElement);

/** @type {Shown | null} */
let shown = null;
let version = "";
let lastWhisper = 0;
/** @type {{id: string, shown: Shown | null} | null} The input that awaits its answer, and the view before it. */
let unanswered = null;

if (role === "gm") keepSecret();
const door = new Door((name) => connection.send({ type: "knock", name }));
const table = new Table(part("#table"), { send, isScreen: role === "screen" });
const connection = new Connection({
  hello: () => ({ role, token: localStorage.getItem(tokenKey) ?? "", table: sessionStorage.getItem("table") ?? "" }),
  received,
  lost: trouble,
});
chooser.addEventListener("change", () => {
  sessionStorage.setItem("table", chooser.value);
  connection.send({ type: "choose", table: chooser.value });
});

/** The secret leaves the address bar, where someone could read it over the GM's shoulder. */
function keepSecret() {
  if (location.hash) localStorage.setItem(tokenKey, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
}

/**
 * @param {string} line
 * @param {string} request
 */
function send(line, request) {
  if (line.length > LONGEST_LINE) {
    // The table expects its answer after the press is over.
    return queueMicrotask(() => table.notice({ kind: "refusal", lines: [[[TOO_LONG, "text"]]] }));
  }
  unanswered = { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), shown };
  connection.send({ type: "input", id: unanswered.id, link: shown?.link, line, request });
}

/** @param {Frame} frame */
function received(frame) {
  if (frame.type === "welcome") welcomed(frame);
  else if (frame.type === "door") showDoor(frame);
  else if (frame.type === "shown") showTable(frame);
  else if (frame.type === "notice") notice(frame);
  else if (frame.type === "done" && frame.id === unanswered?.id) {
    // The table's buttons wait for a view, and none is sent if nothing has changed.
    if (shown && shown === unanswered.shown) table.show(shown.view);
    unanswered = null;
  }
}

/** @param {Extract<Frame, {type: "welcome"}>} frame */
function welcomed(frame) {
  if (version && version !== frame.version) location.reload();
  version = frame.version;
  if (frame.token) localStorage.setItem(tokenKey, frame.token);
}

/** @param {Extract<Frame, {type: "door"}>} frame */
function showDoor({ doorstep, link }) {
  // Nothing of the seat that this page had, such as a whisper, may be left for its next one.
  if (shown) return location.reload();
  trouble("");
  door.show(doorstep, link);
}

/** @param {Shown} frame */
function showTable(frame) {
  const { view, tables, address } = frame;
  if (!shown) door.hide();
  if (String(tables) !== String(shown?.tables)) chooser.replaceChildren(...tables.map((name) => new Option(name)));
  shown = frame;
  chooser.value = view.table;
  if (view.table !== sessionStorage.getItem("table")) sessionStorage.removeItem("table");
  part("#tables").hidden = tables.length < 2;
  part("#table").hidden = false;
  document.title = `${role === "player" && isMyTurn(view) ? "Your turn · " : ""}${view.title || "The tavern table"}`;
  if (role === "screen") showAddress(address);
  table.show(view);
  if (document.body.dataset.trouble) recover();
}

/** @param {string} address */
function showAddress(address) {
  if (address === part("#join p").textContent) return;
  part("#join p").textContent = address;
  part("#join").hidden = !address;
  if (address) part("#join img", HTMLImageElement).src = "/join.svg";
}

/** @param {Extract<Frame, {type: "notice"}>} frame */
function notice({ kind, lines, number }) {
  if (!shown) door.refuse(lines.map(plain).join(" "));
  else if (!number || number !== lastWhisper) table.notice({ kind, lines });
  lastWhisper = number || lastWhisper;
}

function recover() {
  trouble("");
  if (unanswered) table.notice({ kind: "note", lines: [[[UNANSWERED, "text"]]] });
  unanswered = null;
}

/** @param {string} why */
function trouble(why) {
  document.body.dataset.trouble = why;
  Object.assign(part("#trouble"), { textContent: why, hidden: !why || Boolean(shown) });
  part("#door").inert = Boolean(why);
  table.trouble(why);
}
