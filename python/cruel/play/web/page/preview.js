/**
 * The panel that shows the piles that a redeal would give. When the player points at a move without playing
 * it, the panel "looks ahead": it shows the redeal after that move, and what the move would spoil.
 */

import { byId, refill, set } from "./dom.js";
import { smallCard } from "./faces.js";
import { DEALT_TO_A_PILE } from "./layout.js";
import { isRedeal } from "./moves.js";
import { aloud, withDrawnCards } from "./words.js";

/** @import {Layout} from "./layout.js" */
/** @import {Table} from "./table.js" */
/** @import {Card, Move, RowPreview, State} from "./types.js" */

/** The pixels between one row of the preview's piles and the next. */
const ROW_GAP = 3;
/** Each card is drawn as a strip. A free card matters most, so its strip is this many times as high. */
const FREE_STRIP = 1.5;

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
  /**
   * The move that the player is pointing at.
   * @type {Move | undefined}
   */
  #lookedAt;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * Opens or closes the panel for a new state. This comes before the table is laid out, and `show` after.
   * @param {State} state
   */
  makeRoom(state) {
    // A state may bring only a tick of the clock or the coach's words, and the look-ahead outlasts those.
    if (this.#state && hasSubjectChanged(this.#state, state)) this.#lookedAt = undefined;
    this.#state = state;
    byId("preview").hidden = !state.view.shows_preview;
  }

  /** @param {Move | undefined} move Without one, the panel stops looking ahead. */
  lookAt(move) {
    this.#lookedAt = move;
    this.show();
  }

  show() {
    const state = this.#state;
    const { layout } = this.#table;
    if (!state?.view.shows_preview || !layout) {
      this.#table.markLookAhead(null, []);
      return;
    }
    // Unless the player points elsewhere, the panel looks at the held card's move, or at the one that the
    // coach is speaking of. A move that wins the game has no preview after it.
    const move = [this.#lookedAt, state.view.held_moves.at(0), state.view.previewed_move]
      .find((one) => one && one.name in state.preview_after);
    const cardMove = move && !isRedeal(move) ? move : undefined;
    const redeal = move ? state.preview_after[move.name] : state.preview_now;
    const spoilt = redeal?.spoilt ?? [];

    const title = titleOf(state, cardMove, redeal);
    const caption = redeal?.caption?.text ?? "";
    refill(byId("preview-title"), title, () => withDrawnCards(title));
    refill(byId("preview-caption"), caption, () => withDrawnCards(caption));
    set(byId("preview-caption"), { "data-tone": redeal?.caption?.tone ?? null });
    byId("preview-advice").hidden = caption !== "" || !redeal || state.view.moves.length === 0;
    set(this.#area, { "aria-label": redeal ? pilesAloud(redeal) : title });
    this.#table.markLookAhead(this.#lookedAt?.card ?? null, spoilt);
    for (const [card, element] of this.#cards) element.hidden = !redeal?.row.includes(card);
    if (redeal) this.#showCards(redeal, spoilt, state, layout);
  }

  /**
   * Puts each card under the table's pile in which it would lie.
   * @param {RowPreview} redeal
   * @param {Card[]} spoilt
   * @param {State} state
   * @param {Layout} layout
   */
  #showCards({ preview, row, marks }, spoilt, state, layout) {
    // The piles stand in one row or two, as they do on the table.
    const rowHeight = this.#area.clientHeight / (preview.piles.length / layout.columns);
    const strip = (rowHeight - ROW_GAP) / (DEALT_TO_A_PILE - 1 + FREE_STRIP);
    this.#area.style.setProperty("--card", `${layout.cardWidth}px`);

    for (const [pileIndex, pile] of preview.piles.entries()) {
      const { x } = layout.slot(pileIndex);
      const y = Math.floor(pileIndex / layout.columns) * rowHeight;
      for (const [index, card] of pile.entries()) {
        const isFree = index === pile.length - 1;
        const element = this.#elementFor(card);
        element.style.translate = `${x}px ${y + index * strip}px`;
        element.style.setProperty("--strip", `${isFree ? FREE_STRIP * strip : strip}px`);
        set(element, {
          "data-free": isFree,
          "data-rising": preview.rising.includes(card),
          "data-dotted": preview.movable.includes(card),
          "data-mark": marks[card] ?? null,
          "data-spoilt": spoilt.includes(card),
          // The move would put this card at another place in the row that a redeal gathers.
          "data-shifted": state.view.position?.row.indexOf(card) !== row.indexOf(card),
        });
      }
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

/**
 * Whether the cards have changed, or another move is held or pointed out by the coach.
 * @param {State} before
 * @param {State} state
 */
function hasSubjectChanged(before, state) {
  return before.view.activity_number !== state.view.activity_number ||
    before.view.position_number !== state.view.position_number ||
    before.marked_moves.at(0)?.name !== state.marked_moves.at(0)?.name;
}

/**
 * @param {State} state
 * @param {Move | undefined} cardMove The move that comes before the redeal.
 * @param {?RowPreview} redeal
 */
function titleOf({ view }, cardMove, redeal) {
  if (!view.position?.has_redeal) return "There are no more redeals.";
  if (!redeal) return "There is nothing to redeal.";
  if (cardMove) return `After ${cardMove.spoken}, a redeal gives:`;
  const changesNothing = JSON.stringify(redeal.preview.piles) === JSON.stringify(view.piles);
  return changesNothing ? "A redeal would change nothing." : "A redeal now gives:";
}

/** @param {RowPreview} redeal */
function pilesAloud({ preview }) {
  const piles = preview.piles.filter((pile) => pile.length > 0);
  return aloud(piles.map((pile, index) => `Pile ${index + 1}: ${pile.join(", ")}.`).join(" "));
}
