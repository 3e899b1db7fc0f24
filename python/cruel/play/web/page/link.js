/** The socket to the game. A move is confirmed once the state that follows it has come. */

/** @import {Reply, State} from "./types.js" */

const SILENCE = 4000;
const CUT_OFF = "Cut off from the game. Every move shown is saved. Trying again…";
const RESTARTED = "The game has been started again, at a new address. Open the one that it printed.";

export class Link {
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {Map<number, (reply: Reply) => void>} */ #waiting = new Map();
  #sent = 0;
  #pause = 0;

  /** @param {(state: State) => void} show @param {(trouble: string) => void} report Empty once it is over. */
  constructor(show, report) {
    this.show = show;
    this.report = report;
    this.#connect();
  }

  /** Nothing is kept for later: by then the game may have moved on. @param {string} kind @param {string} text */
  ask(kind, text) {
    const id = ++this.#sent, socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) {
      return Promise.resolve(/** @type {Reply} */ ({ id, done: false }));
    }
    socket.send(JSON.stringify({ id, kind, text }));
    const watch = setTimeout(() => this.#lose(socket), SILENCE);
    /** @type {Promise<Reply>} */
    const reply = new Promise((resolve) => this.#waiting.set(id, resolve));
    return reply.finally(() => clearTimeout(watch));
  }

  #connect() {
    const socket = this.#socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    socket.onclose = () => this.#lose(socket);
    socket.onopen = () => {
      this.#pause = 0;
      this.report("");
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.view) return this.show(message);
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    };
  }

  /** @param {WebSocket} socket */
  async #lose(socket) {
    if (socket !== this.#socket) return;
    this.#socket = undefined;
    socket.onmessage = null;
    socket.close();
    this.#waiting.forEach((resolve, id) => resolve({ id, done: false }));
    this.#waiting.clear();
    this.report(CUT_OFF);
    const answer = await fetch("icon.svg", { signal: AbortSignal.timeout(SILENCE) }).catch(() => null);
    if (answer?.status === 403) return this.report(RESTARTED);
    this.#pause = Math.min(2 * this.#pause + 200, 5000);
    setTimeout(() => this.#connect(), this.#pause);
  }
}
