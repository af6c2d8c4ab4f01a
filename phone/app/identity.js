// This phone's key. The browser holds it so that no script, not even this one, can read it.

/** @typedef {{phone: string, key: CryptoKey, words?: string}} Identity `words` last until the pairing is confirmed. */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {(store: IDBObjectStore) => IDBRequest<T>} job */
async function inStore(job) {
  const opening = indexedDB.open("cere");
  opening.onupgradeneeded = () => opening.result.createObjectStore("identity");
  const database = await settled(opening);
  return settled(job(database.transaction("identity", "readwrite").objectStore("identity"))).finally(() =>
    database.close(),
  );
}

/** @returns {Promise<Identity | undefined>} */
export const loadIdentity = () => inStore((store) => store.get("own"));

/** @param {Identity | undefined} identity */
export const saveIdentity = (identity) => inStore((store) => store.put(identity, "own"));

/** @param {ArrayBuffer} bytes */
const base64 = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));

export async function makeKey() {
  const pair = await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, false, ["sign"]);
  return { key: pair.privateKey, publicKey: base64(await crypto.subtle.exportKey("spki", pair.publicKey)) };
}

/** @param {CryptoKey} key @param {string[]} lines */
export async function sign(key, ...lines) {
  return base64(
    await crypto.subtle.sign({ name: "ECDSA", hash: "SHA-256" }, key, new TextEncoder().encode(lines.join("\n"))),
  );
}
