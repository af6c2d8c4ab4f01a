// The way to the desktop: it pairs, signs in, signs commands, and comes back after sleep.

/** @import {Commands, Events, Reads} from "protocol" */
/** @import {Identity} from "./identity.js" */
import { Channel, lostConnection, Refusal } from "./channel.js";
import { loadIdentity, makeKey, saveIdentity, sign } from "./identity.js";

const heartbeat = 15_000;
const patience = 10_000;
/** A command whose answer was lost is sent again, under its own id, if the link is back within this time. */
const resendTime = 30_000;

const events = new EventTarget();
/** @type {Channel | undefined} */
let channel;
/** @type {{channel: Channel, challenge: string, key: CryptoKey} | undefined} */
let signedIn;
let retryTimer = 0;
let failures = 0;

export const link = {
  identity: await loadIdentity(),
  /** Why the desktop will not have this phone. */
  refusal: "",
  get online() {
    return signedIn !== undefined;
  },
};

/** @param {string} name @param {unknown} [detail] */
const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/**
 * @template {keyof Events | "link"} Name "link" is any change of `link`.
 * @param {Name} name @param {(params: (Events & {link: null})[Name]) => void} handler @param {AbortSignal} [signal]
 */
export function on(name, handler, signal) {
  events.addEventListener(name, (event) => handler(/** @type {CustomEvent} */ (event).detail), { signal });
}

/** @param {Identity | undefined} identity */
async function become(identity) {
  await saveIdentity(identity);
  Object.assign(link, { identity, refusal: "" });
  announce("link");
}

/** Gives up on a channel that leaves `reply` unanswered.
 * @template T @param {Channel} watched @param {Promise<T>} reply */
function promptly(watched, reply) {
  const timer = setTimeout(() => watched.close(), patience);
  return reply.finally(() => clearTimeout(timer));
}

/** @param {Channel} opening */
const challengeOf = async (opening) =>
  (
    await promptly(
      opening,
      opening.opened.then(() => opening.call("phone.challenge", {})),
    )
  ).challenge;

function retryLater() {
  channel = signedIn = undefined;
  announce("link");
  retryTimer = setTimeout(connect, Math.min(250 * 2 ** failures++, 5000));
}

export async function connect() {
  clearTimeout(retryTimer);
  const identity = link.identity;
  if (channel || !identity || link.refusal || document.hidden) return;
  const opening = (channel = new Channel(announce, retryLater));
  try {
    const challenge = await challengeOf(opening);
    const signature = await sign(identity.key, "phone.signIn", challenge, identity.phone);
    await opening.call("phone.signIn", { phone: identity.phone, signature });
    if (identity.words) await become({ phone: identity.phone, key: identity.key });
    if (channel !== opening) return;
    signedIn = { channel: opening, challenge, key: identity.key };
    failures = 0;
  } catch (error) {
    if (error instanceof Refusal && error.kind === "forbidden") link.refusal = error.message;
    opening.close();
  }
  announce("link");
}

/** @param {string} offer @param {string} name */
export async function pair(offer, name) {
  const { key, publicKey } = await makeKey();
  const once = new Channel(
    () => undefined,
    () => undefined,
  );
  try {
    const signature = await sign(key, "phone.pair", await challengeOf(once), offer);
    const claim = await once.call("phone.pair", { offer, name, key: publicKey, signature });
    channel?.close();
    await become({ phone: claim.phone, key, words: claim.words });
  } finally {
    once.close();
  }
  void navigator.storage?.persist?.();
  void connect();
}

/** Drops the key, and all else that this phone has kept. */
export async function forget() {
  localStorage.clear();
  await become(undefined);
  channel?.close();
}

/**
 * @template {keyof Reads} Name
 * @param {Name} method @param {Reads[Name]["params"]} params @returns {Promise<Reads[Name]["result"]>}
 */
export const read = (method, params) => signedIn?.channel.call(method, params) ?? Promise.reject(lostConnection());

/** @param {AbortSignal} limit */
const backOnline = (limit) =>
  new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error("The connection broke, so it is not known whether that was done."));
    if (limit.aborted) giveUp();
    limit.onabort = giveUp;
    on("link", () => signedIn && resolve(undefined), limit);
  });

/**
 * Nothing is queued while offline: an approval must not go out long after it was meant.
 * @template {keyof Commands} Name
 * @param {Name} method @param {Commands[Name]["params"]} values @param {string} id
 * @returns {Promise<Commands[Name]["result"]>}
 */
export async function command(method, values, id = crypto.randomUUID()) {
  const params = JSON.stringify(values);
  const limit = AbortSignal.timeout(resendTime);
  while (signedIn) {
    const via = signedIn;
    try {
      const signature = await sign(via.key, "phone.command", via.challenge, id, method, params);
      return /** @type {Commands[Name]["result"]} */ (
        await via.channel.call("phone.command", { command: id, method, params, signature })
      );
    } catch (error) {
      if (error instanceof Refusal || signedIn === via) throw error;
      if (!signedIn) await backOnline(limit);
    }
  }
  throw lostConnection();
}

// While the app is out of sight it has no link, which is also how the desktop knows to send alerts.
document.addEventListener("visibilitychange", () => (document.hidden ? channel?.close() : connect()));
addEventListener("online", connect);
setInterval(() => signedIn && promptly(signedIn.channel, read("phone.session", {})).catch(() => undefined), heartbeat);
