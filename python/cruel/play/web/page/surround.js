/** What is around the table: the header, the coach's words, the timeline, unused cards and buttons. */

import { button, byId, html, keyCap, refill, set } from "./dom.js";
import { smallCard } from "./faces.js";
import { shortcutName } from "./keyboard.js";
import { legendEntry, marksToExplain } from "./marks.js";
import { ALL_CARDS, aloud, cardName, rankOf, withDrawnCards } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Button, Card, Count, Message, Spot, Timeline, View} from "./types.js" */

/** The page keeps room for a message of this many characters. A longer one takes room from the table. */
const LONGEST_MESSAGE = 300;
/** This is repeated to stand for such a message. Cards are wider than letters, so it names its share of them. */
const SAMPLE_SENTENCE = "A redeal would have brought up the TH and the QS. ";
const DEALT_CARDS = ALL_CARDS.filter((card) => rankOf(card) !== "A");

export class Surround {
  #game;
  #slider = /** @type {HTMLInputElement} */ (byId("timeline"));
  /** Whether the slider has been moved and its new value is waiting for its turn to be sent. */
  #isSliderAhead = false;
  /**
   * The view and the words that were last announced to a screen reader.
   * @type {{view: View, words: string} | undefined}
   */
  #announced;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#slider.addEventListener("input", () => this.#followSlider());
    const sample = "".padEnd(LONGEST_MESSAGE, SAMPLE_SENTENCE);
    byId("sample-message").replaceChildren(...withDrawnCards(sample));
  }

  /**
   * @param {View} view
   * @param {Message} message
   */
  show(view, message) {
    // The banner on the table already says that the game is won.
    const text = view.victory && message.tone === "good" ? "" : message.text;
    showHeader(view);
    set(byId("coach"), { "data-tone": message.tone });
    refill(byId("notes"), view.notes, () => view.notes.map(noteElement));
    refill(byId("message"), text, () => withDrawnCards(text));
    const marks = marksToExplain(view);
    refill(byId("legend"), marks, () => marks.map(legendEntry));
    this.#showButtons(view, message);
    this.#showTimeline(view.timeline);
    this.#showUnusedCards(view.editor?.unused);
    this.#announce(view, text);
  }

  /**
   * Puts the view's buttons in the bar, and the message's beside the message unless the bar has them.
   * @param {View} view
   * @param {Message} message
   */
  #showButtons(view, message) {
    const inBar = view.buttons.filter(({ shown }) => shown !== "never");
    const labelsInBar = inBar.filter(({ shown }) => shown === "always").map(({ label }) => label);
    const byMessage = message.buttons.filter(({ shown, label }) =>
      shown !== "never" && !labelsInBar.includes(label)
    );
    refill(byId("bar"), inBar, () => inBar.map((one) => this.#buttonElement(one)));
    refill(byId("message-buttons"), byMessage, () => byMessage.map((one) => this.#buttonElement(one)));
  }

  /** @param {Button} offered */
  #buttonElement({ command, key, label, shown, is_on: isOn }) {
    const attributes = {
      name: key,
      class: shown === "always" ? null : "optional",
      "aria-keyshortcuts": shortcutName(key),
      "aria-pressed": isOn === null ? null : String(isOn),
    };
    const element = button(
      attributes,
      () => this.#game.inTurn(() => this.#game.do(command)),
      label,
      keyCap(key),
    );
    // A click does not take the focus, or else Enter would press this button again and not the one that it names.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    return element;
  }

  /** @param {?Timeline} timeline */
  #showTimeline(timeline) {
    const slider = this.#slider;
    slider.hidden = timeline === null;
    if (timeline === null) return;
    const moveCount = timeline.moves.length;
    set(slider, { max: moveCount, "aria-valuetext": `${timeline.at} of ${moveCount}` });
    if (!this.#isSliderAhead) slider.value = String(timeline.at);

    // The track's colour changes halfway between two positions. A line of no moves counts as one move long,
    // to avoid dividing by zero.
    const winnableUntil = timeline.last_winnable === null ? 0 : timeline.last_winnable + 0.5;
    const lostFrom = timeline.first_lost === null ? Math.max(moveCount, 1) : timeline.first_lost - 0.5;
    slider.style.setProperty("--winnable", `${100 * winnableUntil / Math.max(moveCount, 1)}%`);
    slider.style.setProperty("--lost", `${100 * lostFrom / Math.max(moveCount, 1)}%`);
  }

  /** Sends the slider's value. If it is moved again before its turn, only the latest value is sent. */
  #followSlider() {
    if (this.#isSliderAhead) return;
    this.#isSliderAhead = true;
    this.#game.inTurn(() => {
      this.#isSliderAhead = false;
      return this.#click({ type: "OnTimeline", moves: Number(this.#slider.value) });
    });
  }

  /**
   * Shows the editor's grid of cards, with a gap for each one that has been placed.
   * @param {Card[] | undefined} unused It is undefined outside the editor.
   */
  #showUnusedCards(unused) {
    const grid = byId("unused");
    grid.hidden = unused === undefined;
    if (unused === undefined) return;
    refill(
      grid,
      unused,
      () => DEALT_CARDS.map((card) => unused.includes(card) ? this.#unusedCard(card) : html("span")),
    );
  }

  /** @param {Card} card */
  #unusedCard(card) {
    const place = () => this.#game.inTurn(() => this.#click({ type: "OnUnusedCard", card }));
    return button({ name: card, "aria-label": `${cardName(card)}, unused` }, place, smallCard(card));
  }

  /** @param {Spot} spot */
  #click(spot) {
    return this.#game.doGesture({ type: "Click", spot });
  }

  /**
   * Tells a screen reader what is new: the activity, the last move, and the coach's words.
   * @param {View} view
   * @param {string} messageText
   */
  #announce(view, messageText) {
    const before = this.#announced;
    const words = [...view.notes.map((note) => `${note.text}.`), messageText].join(" ").trim();
    this.#announced = { view, words };

    const news = [];
    let hasMoved = false;
    if (before?.view.activity_number !== view.activity_number) {
      news.push(`${view.title}.`);
    } else if (before.view.position_number !== view.position_number && view.last_move) {
      news.push(`${view.last_move.spoken}.`);
      hasMoved = true;
    }
    // After a move the words are news even if they are the same as before.
    if (words && (hasMoved || words !== before?.words)) news.push(words);
    if (news.length > 0) byId("announcer").replaceChildren(aloud(news.join(" ")));
  }
}

/** @param {View} view */
function showHeader(view) {
  document.title = view.mode === "waiting" ? view.title : `${view.title} · Cruel`;
  const subtitle = view.is_assisted ? `${view.rules} · assisted` : view.rules;
  refill(byId("title"), view.title, () => [view.title]);
  refill(byId("rules"), subtitle, () => [subtitle]);
  refill(byId("counts"), view.counts, () => view.counts.map(countElement));
}

/** @param {Count} count */
function countElement({ label, value, tone }) {
  return html("div", {}, html("dt", {}, label), html("dd", { "data-tone": tone }, value));
}

/** @param {Message} note */
function noteElement({ text, tone }) {
  return html("p", { "data-tone": tone }, ...withDrawnCards(text));
}
