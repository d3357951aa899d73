/** A GM's page, between Foundry and a backend. Every linked page passes inputs on, and the leading one shows the answers. */

import { isOurs, isPosted, postOnce } from "./cards.mjs";
import { listen, sendTo } from "./channel.mjs";
import { landed } from "./dice.mjs";
import { notify } from "./markup.mjs";
import { LONGEST_LINE } from "./protocol.mjs";
import { thrownIn } from "./rolls.mjs";
import { Scribe } from "./sheets/scribe.mjs";

/** @typedef {import("./protocol.mjs").Update} Update */

const LONGEST_ID = 80;
const CARD_WAITS_MS = 60;
const USERS_CHANGE = /** @type {const} */ (["createUser", "updateUser", "deleteUser", "updateActor", "userConnected"]);

export class Relay {
  #backend;
  #scribe = new Scribe((frame) => this.#backend.send(frame));
  #leads = false;
  /** After the last update no other page will be sent what this one has not posted. */
  #mustFinish = false;
  #hasFailedToPost = false;
  #usersSent = "";
  /** @type {Map<string, {shown: import("./protocol.mjs").Shown, at: number}>} The latest, for a page that asks. */
  #kept = new Map();
  /** One post at a time, so that they keep their order, and a repeat finds the first in the chat. */
  #posting = Promise.resolve();

  /** @param {import("./protocol.mjs").Backend} backend */
  constructor(backend) {
    this.#backend = backend;
  }

  start() {
    listen((message, sender) => {
      if (message.type === "input") this.#forward(message, sender);
      if (message.type === "ask") this.#showAgain(sender.id);
    });
    Hooks.on("createChatMessage", (message) => this.#forwardRoll(message));
    for (const hook of USERS_CHANGE) Hooks.on(hook, () => this.#sendUsers());
    this.#scribe.start();
    this.#backend.start(
      (frame) => {
        if (frame.type === "welcome") this.#welcomed(frame);
        else if (frame.type === "update") this.#update(frame);
        // After the cards, which wait for their dice to land.
        else this.#posting = this.#posting.then(() => this.#scribe.write(frame));
      },
      () => this.#lost(),
    );
  }

  /** @param {import("./protocol.mjs").Welcome} welcome */
  #welcomed({ lead }) {
    this.#leads = lead;
    this.#mustFinish = this.#hasFailedToPost = false;
    this.#usersSent = "";
    this.#sendUsers();
    this.#scribe.setLead(lead);
  }

  #lost() {
    const hasLed = this.#leads;
    this.#leads = false;
    this.#scribe.setLead(false);
    this.#kept.clear();
    if (hasLed) sendTo(everyone(), { type: "unlinked" });
  }

  #sendUsers() {
    const users = game.users.contents.map(({ id, name, character, isGM, active }) => {
      return { id, name, character: character?.name ?? "", isGm: isGM, isActive: active };
    });
    if (JSON.stringify(users) === this.#usersSent) return;
    this.#usersSent = JSON.stringify(users);
    for (const { id, isActive } of users) if (!isActive) this.#kept.delete(id);
    this.#backend.send({ type: "users", users });
  }

  /**
   * @param {import("./channel.mjs").Input} input Whatever a player's page chose to send.
   * @param {User.Stored} sender
   */
  #forward({ id, link, line, request }, sender) {
    if (isText(line, LONGEST_LINE) && [id, link, request].every((field) => isText(field, LONGEST_ID))) {
      this.#backend.send({ type: "input", id: `line-${id}`, link, user: sender.id, line, request });
    }
  }

  /** @param {ChatMessage.Implementation} message */
  #forwardRoll(message) {
    const roll = isOurs(message) ? null : thrownIn(message);
    if (roll && message.author) {
      this.#backend.send({ type: "input", id: `roll-${message.id}`, link: "", user: message.author.id, roll });
    }
  }

  /** @param {Update} update */
  #update(update) {
    // Of a backlog, only the latest dice are thrown.
    const thrown = update.posts.findLast(({ rolls }) => rolls.length);
    if (thrown && !isPosted(thrown)) sendTo(everyone(), { type: "dice", rolls: thrown.rolls });
    // This GM's own view is much the largest, and the players' would have to wait behind it.
    const isOwn = (/** @type {[string, unknown]} */ [user]) => Number(user === game.user.id);
    for (const [user, shown] of Object.entries(update.shown).sort((one, other) => isOwn(one) - isOwn(other))) {
      this.#kept.set(user, { shown, at: Date.now() });
      sendTo([user], { type: "shown", shown });
    }
    for (const { user, kind, lines } of update.notices) sendTo([user], { type: "notice", notice: { kind, lines } });
    this.#mustFinish = update.isLast;
    const landing = landed().then(afterTheTable);
    if (update.said) this.#posting = this.#posting.then(() => landing).then(() => this.#post(update));
  }

  /** @param {string} user */
  #showAgain(user) {
    const kept = this.#kept.get(user);
    if (!kept) return;
    const view = { ...kept.shown.view };
    if (view.seconds_left) view.seconds_left = Math.max(view.seconds_left - Math.round((Date.now() - kept.at) / 1000), 0);
    sendTo([user], { type: "shown", shown: { ...kept.shown, view } });
  }

  /** @param {Update} update */
  async #post({ posts, said }) {
    try {
      for (const post of posts) {
        // The next page to lead is sent whatever this one has not posted.
        if (!this.#leads && !this.#mustFinish) return;
        await postOnce(post);
      }
      if (!this.#hasFailedToPost) this.#backend.send({ type: "posted", said });
    } catch (error) {
      this.#hasFailedToPost = true;
      notify("warn", `Foundry did not take the table's card. Reload this page to post it again. ${error}`);
    }
  }
}

/** A card makes every page redraw its chat, so the table goes first. A hidden page's timers are too slow for that. */
function afterTheTable() {
  return new Promise((resolve) => (document.hidden ? resolve(null) : setTimeout(resolve, CARD_WAITS_MS)));
}

function everyone() {
  return game.users.contents.map((user) => user.id);
}

/**
 * @param {unknown} value
 * @param {number} longest
 */
function isText(value, longest) {
  return typeof value === "string" && value.length <= longest;
}
