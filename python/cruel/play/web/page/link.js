/** The socket to the server. It carries requests, responses and states, and reconnects if it is cut. */

/** @import {Request, Response, State} from "./types.js" */

/** A server that has not answered in this time counts as gone. */
const PATIENCE_MS = 4000;
const SHORTEST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;
const FORBIDDEN = 403;
const NOT_REACHED = "Cannot reach the game. Is it still running in its terminal? Trying again…";
const CUT_OFF = "Cut off from the game. Every move shown is saved. Trying again…";
const RESTARTED = "The game has been started again, at a new address. Open the one that it printed.";

/** @type {Response} */
const NO_ANSWER = { type: "Response", id: null, is_refused: true, dialog: null, error: null };

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /**
   * For each request that has had no response, by its id, the function that settles its promise.
   * @type {Map<?number, (response: Response) => void>}
   */
  #unanswered = new Map();
  #lastId = 0;
  /** The pause before the next try to connect. It grows with each failure. */
  #pauseMs = SHORTEST_PAUSE_MS;
  #hasEverConnected = false;
  #onState;
  #onTrouble;

  /**
   * @param {(state: State) => void} onState
   * @param {(trouble: string) => void} onTrouble It is given an empty text when the trouble is over.
   */
  constructor(onState, onTrouble) {
    this.#onState = onState;
    this.#onTrouble = onTrouble;
    this.#connect();
  }

  /**
   * Sends a request. The state that follows from it arrives before the response does.
   * While the link is cut, a request is dropped, because the game may have moved on by the time it is mended.
   * @param {Request} request
   * @returns {Promise<Response>}
   */
  async send(request) {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return NO_ANSWER;
    const id = ++this.#lastId;
    socket.send(JSON.stringify({ ...request, id }));
    const timer = setTimeout(() => this.#giveUp(socket), PATIENCE_MS);
    const response = await new Promise((resolve) => this.#unanswered.set(id, resolve));
    clearTimeout(timer);
    return response;
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(`${scheme}//${location.host}${location.pathname}socket`);
    this.#socket = socket;
    // A proxy may leave a socket waiting for ever, or open it and pass nothing on. The server sends a state as
    // soon as it is reached, so the link counts as made when the first message comes. Each try waits longer
    // than the one before, in case the network is only slow.
    const timer = setTimeout(() => this.#giveUp(socket), PATIENCE_MS + this.#pauseMs);
    socket.addEventListener("message", () => {
      clearTimeout(timer);
      this.#hasEverConnected = true;
      this.#pauseMs = SHORTEST_PAUSE_MS;
      this.#onTrouble("");
    }, { once: true });
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#giveUp(socket);
  }

  /** @param {State | Response} message */
  #receive(message) {
    if (message.type === "State") {
      this.#onState(message);
      return;
    }
    this.#unanswered.get(message.id)?.(message);
    this.#unanswered.delete(message.id);
  }

  /**
   * Drops a socket that has closed or gone silent, and arranges to connect again.
   * @param {WebSocket} socket
   */
  async #giveUp(socket) {
    if (socket !== this.#socket) return;
    this.#socket = undefined;
    socket.onmessage = null;
    socket.close();
    for (const settle of this.#unanswered.values()) settle(NO_ANSWER);
    this.#unanswered.clear();

    this.#onTrouble(this.#hasEverConnected ? CUT_OFF : NOT_REACHED);
    if (await hasServerRestarted()) {
      this.#onTrouble(RESTARTED);
      return;
    }
    setTimeout(() => this.#connect(), this.#pauseMs);
    this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
  }
}

/** A new run of the server has a new secret, so it forbids this page its files. */
async function hasServerRestarted() {
  try {
    const response = await fetch("icon.svg", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.status === FORBIDDEN;
  } catch {
    return false;
  }
}
