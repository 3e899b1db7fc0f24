/** Joins the page's parts to the game on the server. The page holds no rules. */

import { Coach } from "./coach.js";
import { Dialogs } from "./dialogs.js";
import { byId, set } from "./dom.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { OutlookPanel } from "./outlook.js";
import { Table } from "./table.js";

/** @import {Message, State} from "./types.js" */

const MAX_FILE_BYTES = 2 ** 20;

export class Game {
  table = new Table();
  outlook = new OutlookPanel(this.table);
  #coach = new Coach(this);
  dialogs = new Dialogs(this);
  /** What the page itself has to say, until the next command. @type {Message | undefined} */ #prompt;
  /** @type {(() => unknown)[]} */ #gestures = [];
  #asked = 0;

  /** @param {Link} link @param {State} state */
  constructor(link, state) {
    this.link = link;
    this.state = state;
    this.hand = new Hand(this, this.table);
    listenToKeys(this);
    new ResizeObserver(() => this.redraw()).observe(this.table.element);
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
    addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
  }

  get view() {
    return this.state.view;
  }

  get message() {
    return this.#prompt ?? this.view.message;
  }

  get isBusy() {
    return this.#asked + this.#gestures.length > 0;
  }

  get isPrompting() {
    return Boolean(this.#prompt);
  }

  /** @param {State} state */
  show(state) {
    if (state.view.serial !== this.view.serial) [this.#prompt, this.hand.choices] = [undefined, []];
    this.state = state;
    if (state.notices.length) report(state.notices.join(" "));
    this.redraw();
  }

  redraw() {
    const { view, settings } = this.state;
    const colours = !settings.four_colours ? "two" : view.by_colour ? "paired" : "four";
    set(document.documentElement, {
      "data-look": settings.look,
      "data-colours": colours,
      "data-still": !settings.animation,
    });
    this.#coach.show(view, this.message);
    this.outlook.open(view);
    this.table.show(view, settings);
    this.hand.hold(this.hand.choices);
  }

  /** A gesture waits for the answers to those before it, so that it meets the position it was meant for. @param {() => unknown} gesture */
  inTurn(gesture) {
    if (this.isBusy) this.#gestures.push(gesture);
    else gesture();
  }

  /** @param {string} kind @param {string} text */
  async ask(kind, text) {
    this.#asked++;
    const reply = await this.link.ask(kind, text);
    this.#asked--;
    if (reply.error) this.prompt(`Refused: ${reply.error}.`, "bad");
    // After whoever asked has had the reply.
    setTimeout(() => {
      while (!this.#asked && this.#gestures.length) this.#gestures.shift()?.();
    });
    return reply;
  }

  /** False if it was refused. @param {string} command */
  async do(command) {
    if (command.startsWith("open ")) return await this.dialogs.open(command.slice(5)), true;
    [this.#prompt, this.hand.choices] = [undefined, []];
    return Boolean((await this.ask("do", command)).done);
  }

  /** Pasted text or a file. @param {Blob} blob */
  async bring(blob) {
    if (blob.size > MAX_FILE_BYTES) return this.prompt("That is over the limit of 1 MB.", "bad"), false;
    const bytes = new Uint8Array(await blob.arrayBuffer());
    this.#prompt = undefined;
    return Boolean(
      (await this.ask("bring", btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")))).done,
    );
  }

  /** @param {string} key */
  commandFor(key) {
    return [...this.view.message.ways, ...this.view.buttons].find((button) => button.key === key)?.command;
  }

  /** @param {string} text */
  prompt(text, tone = "plain") {
    this.#prompt = { text, tone, ways: [] };
    this.#coach.show(this.view, this.#prompt);
  }

  putDown() {
    [this.#prompt, this.hand.choices] = [undefined, []];
    this.redraw();
  }

  /** @param {?string} [move] */
  lookAhead(move) {
    this.outlook.show(move);
  }

  /** @param {Event} event @param {?DataTransfer} data */
  async #receive(event, data) {
    const file = data?.files[0], text = data?.getData("text/plain");
    if (!file && (!text || /** @type {Element} */ (event.target).matches?.("input, textarea"))) return;
    event.preventDefault();
    this.dialogs.close();
    await this.bring(file ?? new Blob([text ?? ""]));
  }
}

/** @param {string} text */
function report(text) {
  byId("notice").replaceChildren(text);
}

/** @type {Game | undefined} */
let game;
const link = new Link(show, (trouble) => {
  report(trouble);
  set(document.body, { "data-cut-off": Boolean(trouble) });
  if (trouble) game?.redraw();
});
byId("notice").addEventListener("click", () => document.body.hasAttribute("data-cut-off") || report(""));

/** @param {State} state */
function show(state) {
  (game ??= new Game(link, state)).show(state);
}
