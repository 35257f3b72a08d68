// JSON-RPC over a WebSocket, which connects again by itself.
import {Signal} from './signal.js';

/** @typedef {{result: any, pictures: ArrayBuffer[]}} Answer with the binary messages that came before it */

const RETRY_MS = 1500;

/** A call that the server turned down. Its message is for the user. */
export class Refusal extends Error {}

/** A call that had no connection. The page says so once, so callers need not. */
export class Disconnected extends Error {}

export class Connection {
  status = new Signal(/** @type {'connecting' | 'open' | 'lost'} */ ('connecting'));
  /** @type {Map<number, {resolve: (answer: Answer) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** @type {Map<string, ((parameters: any) => unknown)[]>} */
  #listeners = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ArrayBuffer[]} */
  #pictures = [];
  #lastId = 0;
  #address;

  /** @param {string} address */
  constructor(address) {
    this.#address = address;
    this.#open();
  }

  /** @param {string} method @param {object} [params] @returns {Promise<any>} */
  async call(method, params) {
    return (await this.exchange(method, params)).result;
  }

  /** @param {string} method @param {object} [params] @returns {Promise<Answer>} */
  exchange(method, params = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Disconnected();
      const id = ++this.#lastId;
      this.#waiting.set(id, {resolve, reject});
      this.#socket.send(JSON.stringify({jsonrpc: '2.0', id, method, params}));
    });
  }

  /** @param {string} method of a notification @param {(parameters: any) => unknown} listener */
  on(method, listener) {
    this.#listeners.set(method, [...(this.#listeners.get(method) ?? []), listener]);
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#address));
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('open', () => (this.status.value = 'open'));
    socket.addEventListener('message', ({data}) =>
      typeof data === 'string' ? this.#receive(JSON.parse(data)) : this.#pictures.push(data),
    );
    socket.addEventListener('close', () => {
      this.status.value = 'lost';
      for (const {reject} of this.#waiting.values()) reject(new Disconnected());
      this.#waiting.clear();
      setTimeout(() => this.#open(), RETRY_MS);
    });
  }

  /** @param {{id?: number, method?: string, params?: unknown, result?: unknown, error?: {message: string}}} message */
  #receive({id = 0, method, params, result, error}) {
    if (method) {
      for (const listener of this.#listeners.get(method) ?? []) listener(params);
      return;
    }
    const call = this.#waiting.get(id),
      pictures = this.#pictures.splice(0);
    this.#waiting.delete(id);
    if (error) call?.reject(new Refusal(error.message));
    else call?.resolve({result, pictures});
  }
}
