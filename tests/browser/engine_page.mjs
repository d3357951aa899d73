/** Stands in for the relay on the page of engine_page.py, and keeps what the engine gives it. */

import { Engine } from "./engine/engine.mjs";

export let engine, seen;
let users, link, answered;

const encoded = (bytes) => bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const decoded = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const textOf = (told) => told.flatMap(({ lines }) => lines.map((line) => line.map(([text]) => text).join("")));

export function make(world, { keepsDownloads = true, ...options }) {
  engine?.close();
  seen = { progress: [], downloads: [], copies: [], posts: [], notices: [], lost: 0 };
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
  link = frame.shown.gm?.link ?? link;
  seen.posts.push(...textOf(frame.posts));
  seen.notices.push(...textOf(frame.notices));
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

function join(given) {
  users = given;
  return new Promise((resolve) => engine.link((answered = resolve)));
}
export { join as link };

export async function say(user, line) {
  const id = String(Math.random());
  const answer = new Promise((resolve) => (answered = resolve));
  engine.send({ type: "input", id, link, user, line });
  return answer;
}
