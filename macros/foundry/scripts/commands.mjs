/** Picks the module's commands out of what is typed in the chat. */

import { addMacros } from "./hotbar.mjs";
import { typedText } from "./markup.mjs";

/** @typedef {import("./seat.mjs").Seat} Seat */
/** @typedef {(typed: string) => Promise<void>} Pair */

const PREFIXES = ["tavern", "tv"];
const CORE = `r roll pr proll publicr publicroll gmr gmroll br broll blindr blindroll sr sroll selfr selfroll
  w whisper gm players reply ic ooc me em emote m macro`;
const SYSTEMS = "check skill tool save concentration attack damage heal award";
const NOT_OURS = new Set(`${CORE} ${SYSTEMS}`.split(/\s+/));

/**
 * Whether the message was for the table. Foundry needs the answer at once, so nothing here is awaited.
 * @param {string} message
 * @param {Seat} seat
 * @param {Pair} pair
 */
export function claim(message, seat, pair) {
  const text = typedText(message);
  if (!text.startsWith("/")) return false;
  const [verb, rest] = firstWord(text.slice(1));
  const hasPrefix = PREFIXES.includes(verb);
  if (!hasPrefix && (!seat.verbs.includes(verb) || NOT_OURS.has(verb) || isRegistered(text, verb))) return false;
  seat.window.closeNotices();
  if (!hasPrefix) seat.send(text.slice(1));
  else obey(rest.replace(/^\//, ""), seat, pair).catch((error) => seat.tell("refusal", `Foundry would not do that. ${error}`));
  return true;
}

/**
 * @param {string} line
 * @param {Seat} seat
 * @param {Pair} pair
 */
async function obey(line, seat, pair) {
  const [verb, rest] = firstWord(line);
  if (!verb) await seat.window.open();
  else if (verb === "pair") await pair(rest);
  else if (verb === "macros" && !rest) seat.tell("whisper", await addMacros());
  else seat.send(line);
}

/**
 * Whether another module has this command in v14's list, which Foundry reads only after asking us.
 * @param {string} text
 * @param {string} verb
 */
function isRegistered(text, verb) {
  if (game.release.generation < 14) return false;
  /** @type {Record<string, {rgx: RegExp}>} The published types stop at v13. */
  const commands = Reflect.get(foundry.applications.sidebar.tabs.ChatLog, "CHAT_COMMANDS");
  // An entry that takes any word at all has no claim to this one.
  const another = `/nobodys${text.slice(verb.length + 1)}`;
  return Object.values(commands).some(({ rgx }) => text.search(rgx) >= 0 && another.search(rgx) < 0);
}

/** @param {string} text */
function firstWord(text) {
  const [word] = text.split(" ", 1);
  return [word.toLowerCase(), text.slice(word.length + 1)];
}
