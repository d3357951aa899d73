/** The connection to the world, hooks, and the guard against API that the stand-in does not have. */

/** Logged as well as thrown, so that a `catch` in the module cannot hide it. */
export function fail(why) {
  console.error(why);
  throw new Error(why);
}

export function strict(name, object) {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || key === "then" || key === "toJSON") {
        return Reflect.get(target, key, receiver);
      }
      return fail(`The stand-in has no ${name}.${key}`);
    },
  });
}

export function onlyKeys(name, object, allowed) {
  for (const key of Object.keys(object)) if (!allowed.split(" ").includes(key)) fail(`${name} takes no ${key}`);
}

export function collection(name, contents) {
  return strict(name, { contents, get: (id) => contents.find((document) => document.id === id) });
}

/** The text of all that this page's user has been shown, for the tests. */
export const shown = [];
export const news = new EventTarget();

export function show(text) {
  shown.push(text);
  news.dispatchEvent(new Event("shown"));
}

export const userId = new URLSearchParams(location.search).get("user");
/** What to do with each type of frame. */
export const on = {};
const socket = new WebSocket(`ws://${location.host}/socket/${userId}`);
const tickets = [];
const { promise: started, resolve: start } = Promise.withResolvers();
export { start };

export const world = await new Promise((resolve) => {
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "world") resolve(frame);
    else started.then(() => on[frame.type](frame));
  };
});

on.answer = ({ ticket, result, error }) => (error ? tickets[ticket].reject(new Error(error)) : tickets[ticket].resolve(result));

socket.onclose = () => tickets.forEach(({ reject }) => reject(new Error("The world has closed the socket")));

export function send(type, fields) {
  socket.send(JSON.stringify({ type, fields }));
}

export function request(type, fields = {}) {
  if (socket.readyState !== WebSocket.OPEN) fail("The world has closed the socket");
  const ticket = tickets.push(Promise.withResolvers()) - 1;
  socket.send(JSON.stringify({ type, fields, ticket }));
  return tickets[ticket].promise;
}

export const RENDER_HOOK = world.generation >= 13 ? "renderChatMessageHTML" : "renderChatMessage";
const HOOKS = `init setup ready chatMessage createChatMessage ${RENDER_HOOK}
  userConnected createUser updateUser deleteUser updateActor deleteActor createItem updateItem deleteItem
  createActiveEffect updateActiveEffect deleteActiveEffect`;
const handlers = Object.fromEntries(HOOKS.split(/\s+/).map((hook) => [hook, []]));

export const Hooks = strict("Hooks", {
  on: (hook, handler) => (handlers[hook] ?? fail(`v${world.generation} has no hook ${hook}`)).push(handler),
  once(hook, handler) {
    let isSpent = false;
    Hooks.on(hook, (...values) => {
      if (isSpent) return undefined;
      isSpent = true;
      return handler(...values);
    });
  },
  /** Only an immediate `false` stops the rest, so an async handler never does. */
  call: (hook, ...values) => handlers[hook].every((handler) => handler(...values) !== false),
  callAll: (hook, ...values) => handlers[hook].forEach((handler) => handler(...values)),
});
