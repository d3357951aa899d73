/** A GM's page, between Foundry and gm-tools. Every linked page passes inputs on, and the leading one shows the answers. */

import { postIdOf, postOnce } from "./cards.mjs";
import { listen, sendTo } from "./channel.mjs";
import { Link } from "./link.mjs";
import { ID, LONGEST_LINE } from "./protocol.mjs";
import { thrownIn } from "./rolls.mjs";
import { tell } from "./tray.mjs";

const LONGEST_ID = 80;

export class Relay {
  link = new Link(
    (frame) => (frame.type === "welcome" ? this.#welcomed(frame) : this.#update(frame)),
    () => this.#lost(),
  );
  #leads = false;
  #usersSent = "";
  /** @type {Record<string, import("./protocol.mjs").View>} */
  #views = {};
  /** One post at a time, so that they keep their order, and a repeat finds the first in the chat. */
  #posting = Promise.resolve();

  start() {
    listen((message, sender) => {
      if (message.type === "input") this.#forward(message, sender);
      if (message.type === "ask") this.#deliverView(sender.id);
    });
    Hooks.on("createChatMessage", (message) => this.#forwardRoll(message));
    for (const hook of /** @type {const} */ (["createUser", "updateUser", "deleteUser", "updateActor"])) {
      Hooks.on(hook, () => this.#sendUsers());
    }
    window.addEventListener("pagehide", () => this.link.close());
    this.connect();
  }

  connect() {
    this.link.open(game.settings.get(ID, "code").trim(), Number(game.settings.get(ID, "port")));
  }

  /** @param {import("./protocol.mjs").Welcome} welcome */
  #welcomed({ lead }) {
    this.#leads = lead;
    this.#usersSent = "";
    this.#sendUsers();
  }

  #lost() {
    const hasLed = this.#leads;
    this.#leads = false;
    this.#views = {};
    if (hasLed)
      sendTo(
        game.users.contents.map((user) => user.id),
        { type: "unlinked" },
      );
  }

  #sendUsers() {
    const users = game.users.contents.map(({ id, name, character, isGM }) => {
      return { id, name, character: character?.name ?? "", isGm: isGM };
    });
    if (JSON.stringify(users) === this.#usersSent) return;
    this.#usersSent = JSON.stringify(users);
    this.link.send({ type: "users", users });
  }

  /**
   * @param {import("./channel.mjs").Input} input Whatever a player's page chose to send.
   * @param {User.Stored} sender
   */
  #forward({ id, link, line, request }, sender) {
    if (isText(line, LONGEST_LINE) && [id, link, request].every((field) => isText(field, LONGEST_ID))) {
      this.link.send({ type: "input", id: `line-${id}`, link, user: sender.id, line, request });
    }
  }

  /** @param {ChatMessage.Implementation} message */
  #forwardRoll(message) {
    const roll = postIdOf(message) ? null : thrownIn(message);
    if (roll && message.author) {
      this.link.send({ type: "input", id: `roll-${message.id}`, link: "", user: message.author.id, roll });
    }
  }

  /** @param {import("./protocol.mjs").Update} update */
  #update({ views, posts, notices }) {
    this.#views = views;
    for (const user of Object.keys(views)) this.#deliverView(user);
    for (const { user, kind, lines } of notices) sendTo([user], { type: "notice", notice: { kind, lines } });
    for (const post of posts) this.#posting = this.#posting.then(() => this.#post(post));
  }

  /** @param {string} user */
  #deliverView(user) {
    const view = this.#views[user];
    if (view) sendTo([user], { type: "view", view });
  }

  /** @param {import("./protocol.mjs").Post} post */
  async #post(post) {
    // The next page to lead is sent whatever this one has not posted.
    if (!this.#leads) return;
    try {
      await postOnce(post);
      this.link.send({ type: "posted", id: post.id });
    } catch (error) {
      tell("refusal", "Foundry did not take the table's card. Reload this page to post it again.", String(error));
    }
  }
}

/**
 * @param {unknown} value
 * @param {number} longest
 */
function isText(value, longest) {
  return typeof value === "string" && value.length <= longest;
}
