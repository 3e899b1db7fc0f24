/** The page's side of the game. It holds the latest state, has each part draw it, and sends requests. */

import { Dialogs } from "./dialogs.js";
import { byId, set } from "./dom.js";
import { PreviewPanel } from "./preview.js";
import { Surround } from "./surround.js";
import { Table } from "./table.js";

/** @import {Link} from "./link.js" */
/** @import {Command, Gesture, Request, State} from "./types.js" */

const MAX_FILE_BYTES = 2 ** 20;

export class Game {
  table = new Table();
  preview = new PreviewPanel(this.table);
  dialogs = new Dialogs(this);
  #surround = new Surround(this);
  #link;
  /**
   * The queue of `inTurn`: the player's actions that are not yet finished. The first one is running.
   * @type {(() => unknown)[]}
   */
  #turns = [];

  /**
   * @param {Link} link
   * @param {State} state
   */
  constructor(link, state) {
    this.#link = link;
    this.state = state;
  }

  get view() {
    return this.state.view;
  }

  /** @param {State} state */
  show(state) {
    const isNewWarning = state.message.tone === "alert" && state.message.text !== this.state.message.text;
    this.state = state;
    this.redraw();
    // With large text the coach may be off the screen, and the move that it has stopped would seem to be ignored.
    if (isNewWarning) byId("coach").scrollIntoView({ block: "nearest" });
  }

  redraw() {
    const { state } = this;
    set(document.documentElement, {
      "data-look": state.settings.look,
      "data-colours": suitColours(state),
      "data-still": !state.settings.animation,
    });
    // The table gets the room that the other parts leave, so it is laid out after them.
    this.#surround.show(state.view, state.message);
    this.preview.makeRoom(state);
    this.table.show(state);
    // During a drag, pointer.js marks the dragged card's moves, and those marks must stay.
    if (!this.table.isDragging) this.table.markMoves(state.marked_moves);
    this.preview.show();
  }

  /**
   * Runs `action` once all earlier ones have had their answers. So when keys come in a burst, each finds
   * the position, the focus and the dialog that the one before it left.
   * @param {() => unknown} action
   */
  async inTurn(action) {
    this.#turns.push(action);
    // If the queue was not empty, an earlier call is in the loop below, and will reach this action too.
    const areTurnsRunning = this.#turns.length > 1;
    if (areTurnsRunning) return;
    while (this.#turns.length > 0) {
      try {
        await this.#turns[0]();
      } catch (error) {
        reportError(error);
      }
      this.#turns.shift();
    }
  }

  /** @param {Command} command */
  do(command) {
    return this.#send({ type: "DoCommand", command });
  }

  /**
   * Gives a command that opens a dialog, and returns that dialog without showing it.
   * @param {Command} command
   */
  async fetchDialog(command) {
    const response = await this.#link.send({ type: "DoCommand", command });
    return response.dialog;
  }

  /** @param {Gesture} gesture */
  doGesture(gesture) {
    return this.#send({ type: "DoGesture", gesture });
  }

  /**
   * Sends what was typed in answer to a question.
   * @param {string} answeredBy
   * @param {string} text
   */
  answer(answeredBy, text) {
    return this.#send({ type: "Answer", answered_by: answeredBy, text });
  }

  /**
   * Sends pasted text or a file.
   * @param {Blob} blob
   */
  async bring(blob) {
    if (blob.size > MAX_FILE_BYTES) {
      this.#showRefusal("That is over the limit of 1 MB.");
      return { is_refused: true };
    }
    return await this.#send({ type: "Bring", content: await inBase64(blob) });
  }

  /**
   * Sends a request, opens any dialog that comes back, and returns the response.
   * @param {Request} request
   */
  async #send(request) {
    const response = await this.#link.send(request);
    if (response.error) this.#showRefusal(`Refused: ${response.error}.`);
    if (response.dialog) this.dialogs.show(response.dialog);
    return response;
  }

  /**
   * Shows the page's own words in place of the game's message, until the next state.
   * @param {string} text
   */
  #showRefusal(text) {
    this.show({ ...this.state, message: { text, tone: "bad", buttons: [] } });
  }
}

/**
 * The name in page.css of the colours for the suits. "paired" has four colours in which the two red suits
 * still look alike, as do the two black ones, for rules that build in alternating colours.
 * @param {State} state
 */
function suitColours({ settings, view }) {
  if (!settings.four_colours) return "two";
  return view.position?.builds_by_colour ? "paired" : "four";
}

/** @param {Blob} blob */
async function inBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
