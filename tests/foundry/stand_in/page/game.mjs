/** Sets up Foundry's globals, loads the module as its manifest says, and gives the tests `standIn`. */

import * as chat from "./chat.mjs";
import { collection, fail, Hooks, news, on, onlyKeys, request, send, show, shown, start, strict, userId, world } from "./core.mjs";
import { loaded, Roll, terms } from "./dice.mjs";
import * as diceSoNice from "./dice_so_nice.mjs";
import { actors, CONFIG, getProperty } from "./systems/actors.mjs";
import { ApplicationV2, closeAll, detach, notify } from "./windows.mjs";

const users = Object.entries(world.users).map(([id, data]) => {
  const assignHotbarMacro = (macro, slot) => request("hotbar", { slot, macro: macro.id });
  return strict("User", { id, character: null, avatar: "icons/svg/mystery-man.svg", active: world.active.includes(id), assignHotbarMacro, ...data });
});

const registered = {};
const setting = (key) => registered[key] ?? fail(`${key} is not a registered game setting`);
const settings = strict("game.settings", {
  register(module, name, config) {
    onlyKeys("game.settings.register", config, "name hint scope config type default requiresReload onChange");
    registered[`${module}.${name}`] = { scope: "client", ...config };
  },
  get(module, name) {
    const key = `${module}.${name}`;
    const kept = setting(key).scope === "client" ? JSON.parse(localStorage.getItem(key)) : world.settings[key];
    return kept ?? setting(key).default;
  },
  async set(module, name, value) {
    const key = `${module}.${name}`;
    if (settings.get(module, name) === value) return;
    if (setting(key).scope === "world") return request("setting", { key, value });
    localStorage.setItem(key, JSON.stringify(value));
    setting(key).onChange?.(value);
  },
});

const channels = {};
const socket = strict("game.socket", {
  on: (channel, listener) => (channels[channel] ??= []).push(listener),
  emit(channel, data, options = {}) {
    onlyKeys("game.socket.emit", options, "recipients");
    send("emit", { channel, data, ...options });
  },
});

const macros = collection("game.macros", []);
const keepMacro = (data) => macros.contents.push(strict("Macro", { ...data, author: game.users.get(data.author) }));
const Macro = strict("Macro", {
  async create(data) {
    onlyKeys("Macro.create", data, "name type command img scope flags");
    if (data.type !== "chat") fail("The stand-in runs chat macros only");
    return macros.get(await request("create", { kind: "Macro", data }));
  },
});

function drawHotbar() {
  const slots = Object.values(game.user.hotbar).map((id) => {
    const { name, command } = macros.get(id);
    return Object.assign(document.createElement("button"), { textContent: name, onclick: () => chat.processMessage(command) });
  });
  document.querySelector("#hotbar").replaceChildren(...slots);
}

const chatLog = strict("ChatLog", world.generation >= 14 ? { CHAT_COMMANDS: chat.CHAT_COMMANDS } : {});
const applications = strict("foundry.applications", {
  api: strict("foundry.applications.api", { ApplicationV2 }),
  ...(world.generation >= 13 && { sidebar: { tabs: { ChatLog: chatLog } } }),
});
const notifiers = ["info", "warn", "error"].map((level) => [level, (html) => notify(level, html)]);

Object.assign(window, {
  CONFIG,
  Hooks,
  Macro,
  Roll: strict("Roll", Roll),
  ChatMessage: chat.ChatMessage,
  foundry: strict("foundry", { applications, utils: strict("foundry.utils", { getProperty }), dice: strict("foundry.dice", { terms: strict("foundry.dice.terms", terms) }) }),
  ui: strict("ui", {
    chat: strict("ui.chat", { processMessage: chat.processMessage }),
    notifications: strict("ui.notifications", Object.fromEntries(notifiers)),
  }),
  game: strict("game", {
    release: strict("game.release", { generation: world.generation }),
    users: collection("game.users", users),
    user: users.find((user) => user.id === userId),
    system: strict("game.system", { id: world.system }),
    world: strict("game.world", { id: world.id }),
    actors,
    dice3d: undefined,
    messages: chat.messages,
    macros,
    settings,
    socket,
  }),
});

Object.assign(on, {
  emit: ({ channel, data, sender }) => channels[channel]?.forEach((listener) => listener(data, sender)),
  setting({ key, value }) {
    world.settings[key] = value;
    setting(key).onChange?.(value);
  },
  flush: chat.flush,
  create({ kind, document, user }) {
    if (kind === "Macro") return keepMacro(document);
    const message = chat.keep(document);
    chat.render(message, { isNew: true, hiddenUntil: diceSoNice.animate(message) });
    return Hooks.callAll("createChatMessage", message, {}, user);
  },
  update: ({ id, content, flags }) => chat.render(Object.assign(chat.messages.get(id), { content, flags })),
  activity({ user, active }) {
    Hooks.callAll("userConnected", Object.assign(game.users.get(user), { active }), active);
  },
  user({ user, changes }) {
    Hooks.callAll("updateUser", Object.assign(game.users.get(user), changes), changes);
    drawHotbar();
  },
});

const standIn = (window.standIn = {
  isReady: false,
  shown,
  loaded,
  diceSoNice,
  detach,
  request,
  showsMoreThan: (count, ms) =>
    new Promise((resolve, reject) => {
      if (standIn.shown.length > count) return resolve();
      news.addEventListener("shown", () => resolve(), { once: true });
      setTimeout(() => reject(new Error("Nothing was shown in answer")), ms);
    }),
  settle: () => request("ping").then(chat.rendered),
  async reset() {
    await standIn.settle();
    game.dice3d = undefined;
    for (const close of document.querySelector(".gm-tools-table")?.shadowRoot.querySelectorAll(".close") ?? []) close.click();
    await closeAll();
    shown.length = diceSoNice.thrown.length = 0;
  },
});

// The table's notices are in a shadow root.
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const [root, seen] = [attachShadow.call(this, options), new WeakMap()];
  new MutationObserver(() => {
    for (const notice of root.querySelectorAll(".notice")) {
      if (seen.get(notice) !== notice.textContent) show(notice.innerText);
      seen.set(notice, notice.textContent);
    }
  }).observe(root, { childList: true, subtree: true, characterData: true });
  return root;
};

const folder = `/modules/${world.manifest.id}`;
for (const path of world.manifest.styles) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${folder}/${path}` }));
}
for (const path of world.manifest.esmodules) await import(`${folder}/${path}`);
Hooks.callAll("init");
world.Macro.forEach(keepMacro);
const history = world.ChatMessage.map(chat.keep);
Hooks.callAll("setup");
history.forEach((message) => chat.render(message));
await chat.rendered();
chat.addInputBox();
drawHotbar();
Hooks.callAll("ready");
start();
standIn.isReady = true;
