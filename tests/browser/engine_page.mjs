/** Stands in for the relay on the page of engine_page.py, and keeps what the engine gives it. */

import { Engine } from "./engine/engine.mjs";

export { Store } from "./engine/store.mjs";

export let engine, seen;
let users, linkId, answered;

const encoded = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const decoded = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const textOf = (told) => told.flatMap(({ lines }) => lines.map((line) => line.map(([text]) => text).join("")));

export function make(world, { keepsDownloads = true, ...options }) {
  engine?.close();
  seen = { progress: [], downloads: [], copies: [], posts: [], refusals: [], lost: 0 };
  engine = new Engine(world, {
    progress: (fraction) => seen.progress.push(fraction),
    copied: (copy) => seen.copies.push(new TextDecoder().decode(copy)),
    download: keepsDownloads ? (name, content) => seen.downloads.push([name, encoded(content)]) : undefined,
    ...options,
  });
  engine.start(received, () => seen.lost++);
}

function received(frame) {
  if (frame.type === "welcome") return engine.send({ type: "users", users });
  if (frame.type !== "update") return;
  linkId = frame.shown.gm?.link ?? linkId;
  seen.posts.push(...textOf(frame.posts));
  seen.refusals.push(...textOf(frame.notices.filter(({ kind }) => kind === "refusal")));
  if (frame.said) engine.send({ type: "posted", said: frame.said });
  answered?.(textOf([...frame.posts, ...frame.notices]).join("\n"));
}

export async function call(method, sent) {
  try {
    const result = await engine[method](...sent.map((each) => (each.file === undefined ? each : decoded(each.file))));
    return result instanceof Uint8Array ? { file: encoded(result) } : { result };
  } catch (error) {
    return { refusal: error.message };
  }
}

export async function link(given) {
  users = given;
  const answer = new Promise((resolve) => (answered = resolve));
  await engine.link();
  await answer;
}

export async function say(user, line) {
  const id = String(Math.random());
  const answer = new Promise((resolve) => (answered = resolve));
  engine.send({ type: "input", id, link: linkId, user, line });
  return answer;
}
