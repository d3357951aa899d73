/** Sets up Foundry's globals, loads the module as its manifest says, and gives the tests `standIn`. */

import * as chat from "./chat.mjs";
import { collection, fail, Hooks, on, onlyKeys, request, send, start, strict, userId, world } from "./core.mjs";
import { loaded, Roll, terms } from "./dice.mjs";

const users = Object.entries(world.users).map(([id, data]) => {
  const assignHotbarMacro = (macro, slot) => request("hotbar", { slot, macro: macro.id });
  return strict("User", { id, character: null, active: world.active.includes(id), assignHotbarMacro, ...data });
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
    if (setting(key).scope === "client") localStorage.setItem(key, JSON.stringify(value));
    else await request("setting", { key, value });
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

function showError(textContent) {
  const shown = Object.assign(document.createElement("p"), { className: "notification", textContent });
  document.querySelector("#notifications").replaceChildren(shown);
}

Object.assign(window, {
  Hooks,
  Macro,
  Roll: strict("Roll", Roll),
  ChatMessage: chat.ChatMessage,
  foundry: strict("foundry", { dice: strict("foundry.dice", { terms: strict("foundry.dice.terms", terms) }) }),
  ui: strict("ui", {
    chat: strict("ui.chat", { processMessage: chat.processMessage }),
    notifications: strict("ui.notifications", { error: showError }),
  }),
  game: strict("game", {
    release: strict("game.release", { generation: world.generation }),
    users: collection("game.users", users),
    user: users.find((user) => user.id === userId),
    messages: chat.messages,
    macros,
    settings,
    socket,
  }),
});

Object.assign(on, {
  emit: ({ channel, data, sender }) => channels[channel]?.forEach((listener) => listener(data, sender)),
  setting: ({ key, value }) => (world.settings[key] = value),
  flush: chat.flush,
  create({ kind, document, user }) {
    if (kind === "Macro") return keepMacro(document);
    const message = chat.keep(document);
    chat.render(message);
    return Hooks.callAll("createChatMessage", message, {}, user);
  },
  activity({ user, active }) {
    Hooks.callAll("userConnected", Object.assign(game.users.get(user), { active }), active);
  },
  user({ user, changes }) {
    Hooks.callAll("updateUser", Object.assign(game.users.get(user), changes), changes);
    drawHotbar();
  },
});

const news = new EventTarget();
const standIn = (window.standIn = {
  isReady: false,
  shown: [],
  loaded,
  request,
  showsMoreThan: (count, ms) =>
    new Promise((resolve, reject) => {
      if (standIn.shown.length > count) return resolve();
      news.addEventListener("shown", () => resolve(), { once: true });
      setTimeout(() => reject(new Error("Nothing was shown in answer")), ms);
    }),
  settle: () => request("ping").then(chat.rendered),
});

new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (!node.matches?.(".chat-message, .gm-tools-notice, .notification")) continue;
    const lines = [...node.querySelectorAll(".gm-tools-line")].filter((line) => !line.closest(".gm-tools-controls"));
    standIn.shown.push((lines.length ? lines : [node.lastChild]).map((line) => line.textContent).join("\n"));
    news.dispatchEvent(new Event("shown"));
  }
}).observe(document.body, { childList: true, subtree: true });

const folder = `/modules/${world.manifest.id}`;
for (const path of world.manifest.styles) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${folder}/${path}` }));
}
for (const path of world.manifest.esmodules) await import(`${folder}/${path}`);
Hooks.callAll("init");
world.Macro.forEach(keepMacro);
const history = world.ChatMessage.map(chat.keep);
Hooks.callAll("setup");
history.forEach(chat.render);
await chat.rendered();
chat.addInputBox();
drawHotbar();
Hooks.callAll("ready");
start();
standIn.isReady = true;
