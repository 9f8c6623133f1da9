// The socket. It notices when it has died, opens again, and sends again what may be sent twice.
import { t } from "./texts.js";

/** @import { Answer, Closed, Opened } from "../protocol.js" */
/**
 * @typedef {object} Listener
 * @property {(message: Opened) => void} opened
 * @property {(state: object) => void} state
 * @property {(message: Closed) => void} closed
 * @property {() => void} cutOff
 */
/** @typedef {{text: string, again: boolean, resolve: (answer: Answer) => void}} Waiting */

const HERE_MS = 10_000, AWAY_MS = 20_000;
// A socket that dies with the network is not closed, so silence has to be timed.
const SLOW_MS = 2000, SILENCE_MS = 4000, OPENING_MS = 10_000;
const FIRST_PAUSE_MS = 250, LONGEST_PAUSE_MS = 4000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Whether the room's state has come over this socket. */
  #ready = false;
  #ended = false;
  /** @type {Map<number, Waiting>} */
  #waiting = new Map();
  #id = 0;
  #pause = FIRST_PAUSE_MS;
  #retry = 0;
  #silence = 0;
  #checked = 0;
  #link;
  #listener;

  /** @param {string} link @param {Listener} listener */
  constructor(link, listener) {
    this.#link = link;
    this.#listener = listener;
    this.#open();
    setInterval(() => document.hidden || this.#ready && this.check(), HERE_MS);
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.check());
    addEventListener("offline", () => this.#ready && this.check());
    document.addEventListener("visibilitychange", () => this.check());
  }

  /**
   * Sends a request, and gives it its id. It always gets an answer, unless the link ends.
   * @param {{type: string} & Record<string, unknown>} request
   * @param {{again?: boolean}} options With `again`, it waits out a cut and is sent once more, so
   *   it must do no harm twice. Without, a cut refuses it.
   * @returns {Promise<Answer>}
   */
  request(request, { again = false } = {}) {
    const id = this.#id++, text = JSON.stringify({ ...request, id });
    return new Promise((resolve) => {
      this.#waiting.set(id, { text, again, resolve });
      if (!this.#ready) return this.#refuseWaiting();
      this.#socket?.send(text);
      setTimeout(() => this.#waiting.has(id) && this.check(), SLOW_MS);
    });
  }

  /** Says whether the person is at the page, and finds out whether the server still hears. */
  check() {
    if (!this.#socket) return this.#open();
    if (!this.#ready) return;
    // What reached a sleeping page is old, and its clocks with it. A new socket brings them afresh.
    if (Date.now() - this.#checked > AWAY_MS && !document.hidden) {
      this.#drop();
      return this.#open();
    }
    if (!document.hidden) this.#checked = Date.now();
    this.#socket.send(JSON.stringify({ type: "here", id: this.#id++, visible: !document.hidden }));
    this.#silence ||= setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #open() {
    if (this.#ended) return;
    clearTimeout(this.#retry);
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = this.#socket = new WebSocket(address);
    this.#silence = setTimeout(() => this.#lost(), OPENING_MS);
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "open", link: this.#link, language: navigator.language }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  /** @param {Opened | Closed | Answer | {type: "state"}} message */
  #receive(message) {
    if (message.type === "opened") return this.#listener.opened(message);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (message.type === "answer") {
      this.#waiting.get(message.id)?.resolve(message);
      this.#waiting.delete(message.id);
    } else if (message.type === "closed") {
      this.#ended = !message.retry;
      this.#pause = LONGEST_PAUSE_MS;
      this.#drop();
      this.#listener.closed(message);
    } else {
      if (!this.#ready) this.#resume();
      this.#listener.state(message);
    }
  }

  #resume() {
    this.#ready = true;
    this.#checked = Date.now();
    this.#pause = FIRST_PAUSE_MS;
    this.check();
    for (const { text } of this.#waiting.values()) this.#socket?.send(text);
  }

  #lost() {
    this.#drop();
    this.#listener.cutOff();
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    clearTimeout(this.#silence);
    this.#socket = null;
    this.#silence = 0;
    this.#ready = false;
    this.#refuseWaiting();
    // At random, so that every page does not come back to a restarted bot at once.
    this.#retry = setTimeout(() => this.#open(), this.#pause * (0.5 + Math.random() / 2));
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
  }

  #refuseWaiting() {
    for (const [id, { again, resolve }] of this.#waiting) {
      if (again) continue;
      this.#waiting.delete(id);
      resolve({ type: "answer", id, ok: false, text: t("unheard") });
    }
  }
}
