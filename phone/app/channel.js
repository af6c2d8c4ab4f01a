// JSON-RPC on one WebSocket, for as long as that lasts.

/** @import {Methods} from "protocol" */

/** The desktop's own answer. Any other error leaves the outcome open. */
export class Refusal extends Error {
  /** @param {string} message @param {string} kind */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

export const lostConnection = () => new Error("The desktop is out of reach.");

export class Channel {
  #socket = new WebSocket(`wss://${location.host}/socket`);
  /** @type {Map<number, {resolve(result: unknown): void, reject(error: Error): void}>} */
  #pending = new Map();
  #lastId = 0;
  #onClose;
  /** @type {Promise<unknown>} */
  opened;

  /** @param {(name: string, params: unknown) => void} onEvent @param {() => void} onClose */
  constructor(onEvent, onClose) {
    this.#onClose = onClose;
    this.opened = new Promise((resolve, reject) => {
      this.#socket.onopen = resolve;
      this.#pending.set(0, { resolve, reject });
    });
    this.#socket.onclose = () => this.close();
    this.#socket.onmessage = ({ data }) => {
      const { id, method, params, result, error } = JSON.parse(data);
      if (method) onEvent(method, params);
      else if (error) this.#pending.get(id)?.reject(new Refusal(error.message, error.data.kind));
      else this.#pending.get(id)?.resolve(result);
      this.#pending.delete(id);
    };
  }

  /**
   * @template {keyof Methods} Name
   * @param {Name} method @param {Methods[Name]["params"]} params
   * @returns {Promise<Methods[Name]["result"]>}
   */
  call(method, params) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(lostConnection());
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id: ++this.#lastId, method, params }));
    return new Promise((resolve, reject) => this.#pending.set(this.#lastId, { resolve, reject }));
  }

  /** It does not wait for the other end, which may be gone. */
  close() {
    if (!this.#socket.onclose) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject } of this.#pending.values()) reject(lostConnection());
    this.#onClose();
  }
}
