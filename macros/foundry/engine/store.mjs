/** A world's campaign in IndexedDB: one record for each page of its database, and a revision. */

import { newId } from "../scripts/protocol.mjs";

/** @typedef {[count: number, pages: [place: number, page: Uint8Array][]]} Changes */

const STORES = ["pages", "about"];

/** Another tab has stored something since this one last did. */
export class Overtaken extends Error {
  message = "The tavern has been opened in another tab, so it has stopped in this one. Open it here to take it back.";
}

export class Store {
  #name;
  /** @type {IDBDatabase | null} */
  #db = null;
  /** Random, since a count would start again when the storage is cleared. @type {string | undefined} */
  #revision;

  /** @param {string} world */
  constructor(world) {
    this.#name = `gm-tools:${world}`;
  }

  /** Takes the campaign over from any other tab, and gives its pages. @returns {Promise<Uint8Array[]>} */
  async claim() {
    // With a full disk the campaign must still open, so that it can be exported.
    await this.#transaction("readwrite", async (_, about) => {
      if (await resultOf(about.get("revision"))) about.put(newId(), "revision");
    }).catch(() => {});
    const [found, revision] = await this.#transaction("readonly", (pages, about) => {
      return Promise.all([resultOf(pages.getAll()), resultOf(about.get("revision"))]);
    });
    this.#revision = revision;
    return found;
  }

  /** Throws `Overtaken` if another tab has the campaign now. */
  async check() {
    await this.#transaction("readonly", (_, about) => this.#isEmpty(about));
  }

  /**
   * Resolves once the pages are on the disk. If the storage has been cleared meanwhile, all of them are stored again.
   * @param {(isWhole: boolean) => Changes} changes
   */
  async save(changes) {
    const revision = newId();
    await this.#transaction("readwrite", async (pages, about) => {
      const [count, changed] = changes(await this.#isEmpty(about));
      for (const [place, page] of changed) pages.put(page, place);
      pages.delete(IDBKeyRange.lowerBound(count));
      about.put(revision, "revision");
    });
    this.#revision = revision;
  }

  /** @param {IDBObjectStore} about */
  async #isEmpty(about) {
    const revision = await resultOf(about.get("revision"));
    if (revision && revision !== this.#revision) throw new Overtaken();
    return !revision;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(pages: IDBObjectStore, about: IDBObjectStore) => Promise<T>} work
   */
  async #transaction(mode, work) {
    const transaction = (this.#db ??= await this.#connect()).transaction(STORES, mode, { durability: "strict" });
    const isComplete = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    let result;
    try {
      result = await work(transaction.objectStore("pages"), transaction.objectStore("about"));
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
    if (!(await isComplete)) throw transaction.error ?? new Error("The browser broke off.");
    return result;
  }

  async #connect() {
    const opening = indexedDB.open(this.#name);
    opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
    const db = await resultOf(opening);
    // These come when the storage is cleared.
    db.onclose = db.onversionchange = () => {
      db.close();
      this.#db = null;
    };
    return db;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
