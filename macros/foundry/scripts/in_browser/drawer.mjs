/** What this browser keeps about a world beside its campaign. It is in IndexedDB, as a kill can cost localStorage its last writes. */

import { ID } from "../protocol.mjs";

/**
 * @typedef {{browser: string, number: number}} Stamp Who wrote a copy, and how many came before it.
 * @typedef {{at: number, name: string, content: Uint8Array<ArrayBuffer>}} Replaced
 */

const STORE = "drawer";
const MOST_REPLACED = 5;

/** That of the last copy that this browser began to write. @returns {Promise<Stamp | undefined>} */
export function lastStamp() {
  return ask("readonly", (store) => store.get("stamp"));
}

/** @param {Stamp} stamp */
export function keepStamp(stamp) {
  return ask("readwrite", (store) => store.put(stamp, "stamp"));
}

/** The latest first. @returns {Promise<Replaced[]>} */
export async function replacedCampaigns() {
  return (await ask("readonly", (store) => store.get("replaced"))) ?? [];
}

/**
 * @param {string} name
 * @param {Uint8Array} content
 */
export async function keepReplaced(name, content) {
  const all = [{ at: Date.now(), name, content }, ...(await replacedCampaigns())];
  await ask("readwrite", (store) => store.put(all.slice(0, MOST_REPLACED), "replaced"));
}

/**
 * It connects afresh each time, so it works on after the storage has been cleared.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} request
 * @returns {Promise<any>}
 */
function ask(mode, request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${ID}-drawer:${game.world.id}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode, { durability: "strict" });
      const asked = request(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
