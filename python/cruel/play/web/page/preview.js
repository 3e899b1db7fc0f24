/**
 * The panel that shows what a redeal would give, now or after the move that the player is considering.
 * It has two forms: the new piles, or the one row that the redeal cuts into them.
 */

import { byId, keyCap, refill, set } from "./dom.js";
import { smallCard } from "./faces.js";
import { DEALT_TO_A_PILE } from "./layout.js";
import { aloud, withDrawnCards } from "./words.js";

/** @import {Layout} from "./layout.js" */
/** @import {Table} from "./table.js" */
/** @import {Card, Move, RowPreview, State} from "./types.js" */

/** The pixels between one row of the preview's piles and the next. */
const ROW_GAP = 4;

export class PreviewPanel {
  #table;
  #area = byId("preview-cards");
  /**
   * Each card keeps its element, so that it glides when the preview changes.
   * @type {Map<Card, HTMLElement>}
   */
  #cards = new Map();
  /** @type {State | undefined} */
  #state;
  /** @type {Move | undefined} */
  #move;
  #showsRow = false;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    byId("preview-form").addEventListener("click", () => this.switchForm());
  }

  /**
   * Opens or closes the panel for a new state. This comes before the table is laid out, and `show` after.
   * @param {State} state
   */
  makeRoom(state) {
    this.#state = state;
    byId("preview").hidden = !state.view.shows_preview;
  }

  switchForm() {
    this.#showsRow = !this.#showsRow;
    this.show(this.#move);
  }

  /**
   * Shows the redeal after `move`. Without a move of a card, it shows the redeal as it would be now.
   * @param {Move} [move]
   */
  show(move) {
    const state = this.#state;
    const { layout } = this.#table;
    if (!state?.view.shows_preview || !layout) return;
    this.#move = move && move.name in state.preview_after ? move : undefined;
    const redeal = this.#move ? state.preview_after[this.#move.name] : state.preview_now;

    const caption = this.#caption(state, redeal);
    const formLabel = this.#showsRow ? "Show as piles" : "Show the row";
    refill(byId("preview-caption"), caption, () => withDrawnCards(caption));
    refill(byId("preview-form"), formLabel, () => [formLabel, keyCap("j")]);
    set(this.#area, { "data-row": this.#showsRow, "aria-label": redeal ? pilesAloud(redeal) : caption });
    for (const [card, element] of this.#cards) element.hidden = !redeal?.row.includes(card);
    if (redeal) this.#showCards(redeal, state, layout);
  }

  /**
   * @param {State} state
   * @param {?RowPreview} redeal
   */
  #caption(state, redeal) {
    if (!redeal) return "There are no more redeals.";
    const outcome = this.#showsRow ? "cuts this row" : "gives";
    if (this.#move) return `After ${this.#move.spoken}, a redeal ${outcome}:`;
    const changesNothing = JSON.stringify(redeal.preview.piles) === JSON.stringify(state.view.piles);
    return changesNothing ? "A redeal would change nothing." : `A redeal now ${outcome}:`;
  }

  /**
   * Puts each card under the table's pile in which it would lie.
   * @param {RowPreview} redeal
   * @param {State} state
   * @param {Layout} layout
   */
  #showCards({ preview, row }, state, layout) {
    // The piles stand in one row or two, as they do on the table. `row` is the redeal's row of all the cards.
    const rowHeight = this.#area.clientHeight / (preview.piles.length / layout.columns);
    // When the preview shows piles, each card is a strip of this height.
    const strip = (rowHeight - ROW_GAP) / DEALT_TO_A_PILE;
    this.#area.style.setProperty("--strip", `${strip}px`);
    this.#area.style.setProperty("--card", `${layout.cardWidth}px`);

    for (const [index, card] of row.entries()) {
      const pileIndex = Math.floor(index / DEALT_TO_A_PILE);
      const pile = preview.piles[pileIndex];
      const isFree = card === pile.at(-1);
      let x = layout.slot(pileIndex).x;
      let y = Math.floor(pileIndex / layout.columns) * rowHeight;
      if (this.#showsRow) {
        // The four cards stand side by side, and the one that will be free stands a little higher.
        x += (index % DEALT_TO_A_PILE) * layout.cardWidth / DEALT_TO_A_PILE;
        y += isFree ? strip / 2 : strip;
      } else {
        y += pile.indexOf(card) * strip;
      }
      const element = this.#elementFor(card);
      element.style.translate = `${x}px ${y}px`;
      set(element, {
        "data-free": isFree,
        "data-rising": preview.rising.includes(card),
        "data-dotted": preview.movable.includes(card),
        // The previewed move would put this card at another place in the row.
        "data-shifted": state.view.position?.row[index] !== card,
      });
    }
  }

  /** @param {Card} card */
  #elementFor(card) {
    let element = this.#cards.get(card);
    if (!element) {
      element = smallCard(card);
      this.#cards.set(card, element);
      this.#area.append(element);
    }
    return element;
  }
}

/** @param {RowPreview} redeal */
function pilesAloud({ preview }) {
  const piles = preview.piles.filter((pile) => pile.length > 0);
  return aloud(piles.map((pile, index) => `Pile ${index + 1}: ${pile.join(", ")}.`).join(" "));
}
