/** Chat messages, the log that shows them, and the box in which they are typed. */

import { collection, fail, Hooks, onlyKeys, RENDER_HOOK, request, show, strict, userId, world } from "./core.mjs";
import { Roll } from "./dice.mjs";
import { NOTIFICATION_MS } from "./windows.mjs";

const ENRICHED = /\[\[.*?\]\]|@\w+\[[^\]]+\]|&Reference\[[^\]]+\]|(?:https?:\/\/|www\.)\S+/g;
const FIELDS = "content flavor author style speaker whisper blind rolls flags sound";
const [MODE, PUBLIC] = world.generation >= 14 ? ["messageMode", "public"] : ["rollMode", "publicroll"];
const [sidebar, log, popUps] = ["#sidebar", "#chat-log", "#chat-notifications"].map((id) => document.querySelector(id));
/** v14's list, which is read after the `chatMessage` hook. Two entries are another module's. */
export const CHAT_COMMANDS = {
  give: { rgx: /^\/give (.+)/i, fn: (_, match) => ChatMessage.create({ content: `Another module gives ${match[1]}` }) },
  others: { rgx: /^\/(help|stats)$/i, fn: (_, match) => ChatMessage.create({ content: `Another module's ${match[1]}` }) },
  invalid: { rgx: /^\/\S+/ },
};
export const messages = collection("game.messages", []);

const gms = () => game.users.contents.filter((user) => user.isGM).map((user) => user.id);

export const ChatMessage = strict("ChatMessage", {
  async create(data, options = {}) {
    onlyKeys("ChatMessage.create", data, FIELDS);
    onlyKeys("ChatMessage.create", options, MODE);
    if ((options[MODE] ?? PUBLIC) !== PUBLIC) fail(`The stand-in has no ${MODE} ${options[MODE]}`);
    const rolls = (data.rolls ?? []).map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    const whole = { content: "", flavor: "", speaker: {}, whisper: [], blind: false, flags: {}, ...data, rolls };
    return messages.get(await request("create", { kind: "ChatMessage", data: whole }));
  },
});

export function keep(data) {
  const isContentVisible = !data.whisper.length || data.whisper.includes(userId) || (data.author === userId && !data.blind);
  const built = { author: game.users.get(data.author), rolls: data.rolls.map(Roll.fromJSON), isContentVisible };
  async function update(changes) {
    onlyKeys("ChatMessage.update", changes, "content flags");
    return messages.get(await request("update", { message: data.id, changes }));
  }
  const message = strict("ChatMessage", { ...data, ...built, update });
  messages.contents.push(message);
  return message;
}

let rendering = Promise.resolve();
export const rendered = () => rendering;

/** As in Foundry, the hook gets an element that is not yet in the log, once for each place where it is shown. */
function drawn(message) {
  const html = Object.assign(document.createElement("li"), { className: "chat-message" });
  html.dataset.messageId = message.id;
  html.innerHTML = '<header class="message-header"></header><div class="message-content"></div>';
  html.firstChild.textContent = message.speaker.alias ?? message.author.name;
  html.lastChild.innerHTML = message.isContentVisible ? message.content : "privately rolled some dice";
  enrich(html.lastChild);
  Hooks.callAll(RENDER_HOOK, message, world.generation >= 13 ? html : strict("jQuery", { 0: html }));
  return html;
}

/** This comes later than the message. An updated one stays where it is, and does not pop up again. */
export function render(message, { isNew = false, hiddenUntil = null } = {}) {
  rendering = rendering.then(async () => {
    if (!message.isContentVisible && !message.rolls.length) return;
    await new Promise((resolve) => setTimeout(resolve));
    const html = drawn(message);
    const copies = [log, popUps].map((place) => place.querySelector(`[data-message-id="${message.id}"]`));
    if (copies[0]) copies[0].replaceWith(html);
    else log.append(html);
    copies[1]?.replaceWith(drawn(message));
    if (isNew && !sidebar.matches(".collapsed")) log.scrollTop = log.scrollHeight;
    else if (isNew && !hiddenUntil && world.generation >= 13) popUp(message);
    html.hidden = Boolean(hiddenUntil);
    hiddenUntil?.then(() => (html.hidden = false));
    const lines = [...html.querySelectorAll(".gm-tools-card > .gm-tools-part:last-of-type > .gm-tools-line")];
    show((lines.length ? lines : [html.lastChild]).map((line) => line.textContent).join("\n"));
  });
}

function popUp(message) {
  popUps.append(drawn(message));
  setTimeout(() => popUps.querySelector(`[data-message-id="${message.id}"]`)?.remove(), NOTIFICATION_MS);
}

export function flush() {
  messages.contents.length = 0;
  log.replaceChildren();
  popUps.replaceChildren();
}

/** Works on decoded text, so entities do not stop it. */
function enrich(parent) {
  for (const node of [...parent.childNodes]) {
    if (node.nodeType !== Node.TEXT_NODE) enrich(node);
    else {
      const links = (node.data.match(ENRICHED) ?? []).map((text) => {
        return Object.assign(document.createElement("a"), { className: "enriched", textContent: text });
      });
      if (links.length) node.replaceWith(...node.data.split(ENRICHED).flatMap((text, at) => [text, links[at] ?? ""]));
    }
  }
}

export async function processMessage(typed) {
  const chatData = { user: userId, speaker: {} };
  if (!Hooks.call("chatMessage", ui.chat, typed.trim(), chatData)) return;
  const text = world.generation >= 14 ? typed.trim().replace(/^<p>|<\/p>$/g, "") : typed.trim();
  const [, command, rest] = /^\/(\S+) ?(.*)/s.exec(text) ?? [];
  const hidden = { r: {}, roll: {}, gmr: { whisper: gms() }, br: { whisper: gms(), blind: true }, sr: { whisper: [userId] } };
  const registered = Object.values(CHAT_COMMANDS).find(({ rgx, fn }) => world.generation >= 14 && fn && rgx.test(text));
  if (registered) await registered.fn(command, registered.rgx.exec(text));
  else if (!command) await ChatMessage.create({ content: text });
  else if (command in hidden && rest) {
    const [formula, flavor = ""] = rest.split(/ *# */);
    const roll = await new Roll(formula).evaluate();
    await ChatMessage.create({ content: `${formula} = ${roll.total}`, flavor, rolls: [roll], ...hidden[command] });
  } else if (command === "w") {
    const [, name, content] = /^(\S+) (.*)/s.exec(rest);
    await ChatMessage.create({ content, whisper: [game.users.contents.find((user) => user.name === name).id] });
  } else return `/${command} is not a valid chat message command.`;
}

/** Up to v13 it gives the text as typed. From v14 it gives HTML. From v13 the sidebar starts collapsed. */
export function addInputBox() {
  const isRich = world.generation >= 14;
  const box = Object.assign(document.createElement(isRich ? "div" : "textarea"), { id: "chat-message" });
  if (isRich) box.contentEditable = "true";
  document.body.append(box);
  sidebar.classList.toggle("collapsed", world.generation >= 13);
  document.querySelector("#sidebar-toggle").onclick = () => sidebar.classList.toggle("collapsed");
  box.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    const typed = isRich ? `<p>${box.innerHTML}</p>` : box.value;
    box[isRich ? "innerHTML" : "value"] = "";
    const error = await processMessage(typed);
    if (error) ui.notifications.error(error);
  });
}

/** A game system that claims a command through the same hook, as dnd5e does. */
Hooks.on("chatMessage", (_log, message) => {
  const [, ability] = /^(?:<p>)?\/check\b ?([^<]*)/.exec(message) ?? [];
  if (ability === undefined) return true;
  ChatMessage.create({ content: `The system asks for a check: ${ability}` });
  return false;
});
