/**
 * The mouse and the finger. This file tells a click from a drag, and moves a dragged card. The server decides
 * what a click or a drop means.
 */

import { PINCH_MS } from "./fingers.js";
import { keyName } from "./keyboard.js";
import { goesTo, moveAt, movesOf } from "./moves.js";
import { spotOf } from "./table.js";
import { suitOf } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Offset} from "./layout.js" */
/** @import {Card, CardSpot, Spot} from "./types.js" */

/**
 * A card on which the pointer is down.
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {Offset} offset How far the pointer has moved since the start.
 * @property {Card} card
 * @property {Card[]} run The cards that a drag would take. It is empty if the card cannot be lifted.
 */

/** A card follows the pointer once that has moved this far. */
const DRAG_PIXELS = 4;
/** A drag that ends nowhere, and no further than this from its start, was a click by an unsteady hand. */
const TREMBLE_PIXELS = 12;
const DOUBLE_CLICK_MS = 350;
const DOUBLE_CLICK_PIXELS = 6;
const LONG_PRESS_MS = 400;
/** A dropped card snaps to a target that is within this share of a card's width. */
const SNAP_SHARE = 0.9;
/** Cards are taller than they are wide, so a miss up or down counts for this much less. */
const VERTICAL_LEEWAY = 1.5;

export class Pointer {
  #game;
  #table;
  /** @type {Press | undefined} */
  #press;
  /**
   * The event with which the pointer went down on the table, until it is up again. Of several fingers, the
   * latest one counts, since an earlier one may be a resting thumb.
   * @type {PointerEvent | undefined}
   */
  #lastDown;
  /** @type {MouseEvent | undefined} */
  #lastClick;
  /** The browser sends a click after a drag or a long press too, and that one is not meant. */
  #ignoresNextClick = false;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#table = game.table;
  }

  listen() {
    const { element } = this.#table;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#up(event));
    // The button may be released in another window, and then this page would never hear of it.
    addEventListener("blur", () => this.#cancelPress());
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("pointerover", (event) => this.#lookAt(spotOf(event.target)));
    element.addEventListener("focusin", (event) => this.#lookAt(spotOf(event.target)));
    element.addEventListener("pointerleave", (event) => {
      // A hand hides the preview, so what a finger looks at stays there after it is lifted.
      if (event.pointerType === "mouse" && !this.#press) this.#lookAt({ type: "OnFelt" });
    });

    // The focus is for those who play by keys, so a click takes it away and does not give it to a card.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    // A long press would open the browser's menu.
    element.addEventListener("contextmenu", (event) => {
      if (this.#lastDown) event.preventDefault();
    });
    // The browser would take a quick drag for a fling, and then swallow the next tap. With a thumb at rest on
    // the screen, it would take any drag for a pinch.
    element.addEventListener("touchmove", (event) => {
      if (this.#table.isDragging) event.preventDefault();
    }, { passive: false });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // A click that comes from a key or a screen reader has a count of 0.
    const isByPointer = event.detail > 0;
    const isIgnored = this.#ignoresNextClick && isByPointer;
    this.#ignoresNextClick = false;
    if (isIgnored) return;

    const spot = spotOf(event.target);
    const followsLastClick = isByPointer && this.#followsLastClick(event);
    this.#lastClick = event;
    this.#game.inTurn(() => {
      // The browser counts a double click in `detail`, but not every browser counts a finger's taps. So a
      // quick click in the same place is also taken as the second of a pair, which the game mostly ignores.
      // On the deck it counts as another redeal, unless that would override a warning drawn by the first.
      const isSecondRedeal = spot.type === "OnDeck" && this.#game.state.message.tone !== "alert";
      const isSecond = event.detail > 1 || (followsLastClick && !isSecondRedeal);
      return this.#game.doGesture({ type: "Click", spot, is_second: isSecond });
    });
  }

  /** @param {MouseEvent} event */
  #followsLastClick(event) {
    const last = this.#lastClick;
    if (!last || event.timeStamp - last.timeStamp >= DOUBLE_CLICK_MS) return false;
    return lengthOf(offsetBetween(last, event)) < DOUBLE_CLICK_PIXELS;
  }

  /** @param {Spot} spot Where the pointer or the focus is. */
  #lookAt(spot) {
    if (!this.#table.isDragging) this.#game.preview.lookAt(moveAt(this.#game.view, spot));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const isCarryingCard = this.#table.isDragging && this.#press &&
      lengthOf(this.#press.offset) > TREMBLE_PIXELS;
    if (event.button !== 0 || isCarryingCard) return;
    const isPinch = this.#lastDown && event.timeStamp - this.#lastDown.timeStamp < PINCH_MS;
    this.#cancelPress();
    this.#lastDown = event;
    this.#ignoresNextClick = false;

    const spot = spotOf(event.target);
    const { view } = this.#game;
    if (isPinch || spot.type !== "OnPile" || !spot.card || view.moves.length === 0) return;
    const { card } = spot;
    const pile = view.piles[spot.pile];
    const canBeLifted = card === pile.at(-1) || this.#movesOf(card).length > 0;
    const run = canBeLifted ? pile.slice(pile.indexOf(card)) : [];
    this.#press = { start: event, offset: { x: 0, y: 0 }, card, run };
    this.#table.markPressed([card, ...run]);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press || press.run.length === 0 || event.pointerId !== press.start.pointerId) return;
    press.offset = offsetBetween(press.start, event);
    const moves = this.#movesOf(press.card);
    if (!this.#table.isDragging) {
      if (lengthOf(press.offset) < DRAG_PIXELS) return;
      this.#table.markMoves(moves);
    }
    this.#table.drag(press.run, press.offset);
    const landing = this.#landing(press, event);
    const { view, preview } = this.#game;
    preview.lookAt(moves.find((move) => landing && goesTo(view, move, landing)) ?? moves[0]);
  }

  /**
   * A key ends a drag, since it may change the cards. Esc does nothing else, so it does not leave a lesson.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const key = keyName(event);
    if (!this.#press || key === null) return;
    if (key === "Esc") event.stopImmediatePropagation();
    this.#cancelPress();
  }

  /** Lets go of the pressed card without playing it. If it is being dragged, it slides back. */
  #cancelPress() {
    const press = this.#press;
    if (!press) return;
    this.#press = undefined;
    this.#ignoresNextClick = true;
    this.#table.markPressed([]);
    if (!this.#table.isDragging) return;
    this.#table.letGo(press.run, press.offset);
    this.#game.redraw();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const down = this.#lastDown;
    if (event.pointerId !== down?.pointerId) return;
    this.#lastDown = undefined;
    if (event.type === "pointercancel") this.#cancelPress();
    // With the preview open, a long press on a card or on the deck only looks ahead.
    const isLongPress = event.pointerType !== "mouse" && event.timeStamp - down.timeStamp > LONG_PRESS_MS;
    if (isLongPress && this.#game.view.shows_preview) this.#ignoresNextClick = true;

    const press = this.#press;
    this.#press = undefined;
    this.#table.markPressed([]);
    if (!press || !this.#table.isDragging) return;

    const spot = this.#landing(press, event);
    this.#table.letGo(press.run, press.offset);
    if (spot || lengthOf(press.offset) > TREMBLE_PIXELS) this.#ignoresNextClick = true;
    if (!spot) {
      this.#game.redraw();
      return;
    }
    this.#game.inTurn(async () => {
      await this.#game.doGesture({ type: "Drop", card: press.card, spot });
      // If no state has come, as when the link is cut, this sends the cards back.
      this.#game.redraw();
    });
  }

  /**
   * Where a dragged card would land if it were let go now. A legal place under the pointer comes first, then
   * a legal place that the card overlaps, and then any other pile or foundation under the pointer.
   * @param {Press} press
   * @param {PointerEvent} event
   * @returns {?CardSpot}
   */
  #landing(press, event) {
    const pointedAt = this.#placeUnderPointer(press.card, event);
    const { view } = this.#game;
    const isLegal = pointedAt && this.#movesOf(press.card).some((move) => goesTo(view, move, pointedAt));
    if (isLegal) return pointedAt;
    return this.#overlappedTarget(press.card, press.offset) ?? pointedAt;
  }

  /**
   * The foundation, or the pile that has cards and is not the dragged card's own, that the pointer is over.
   * @param {Card} card
   * @param {PointerEvent} event
   * @returns {?CardSpot}
   */
  #placeUnderPointer(card, event) {
    const spot = spotOf(document.elementFromPoint(event.clientX, event.clientY));
    if (spot.type === "OnFoundation") return spot;
    if (spot.type !== "OnPile") return null;
    const pile = this.#game.view.piles[spot.pile];
    return pile.length > 0 && !pile.includes(card) ? spot : null;
  }

  /**
   * The nearest legal place that a dragged card overlaps, and that is nearer to it than its own place is.
   * @param {Card} card
   * @param {Offset} offset
   * @returns {?CardSpot}
   */
  #overlappedTarget(card, offset) {
    const origin = this.#table.cardElement(card).getBoundingClientRect();
    let nearest = null;
    let shortestDistance = Math.min(origin.width * SNAP_SHARE, lengthOf(offset));
    for (const { target } of this.#movesOf(card)) {
      const element = target ? this.#table.cardElement(target) : this.#table.foundationElement(suitOf(card));
      const box = element.getBoundingClientRect();
      const distance = lengthOf({
        x: origin.left + offset.x - box.left,
        y: (origin.top + offset.y - box.top) / VERTICAL_LEEWAY,
      });
      if (distance < shortestDistance) {
        nearest = /** @type {CardSpot} */ (spotOf(element));
        shortestDistance = distance;
      }
    }
    return nearest;
  }

  /** @param {Card} card */
  #movesOf(card) {
    return movesOf(this.#game.view, card);
  }
}

/**
 * @param {MouseEvent} from
 * @param {MouseEvent} to
 * @returns {Offset}
 */
function offsetBetween(from, to) {
  return { x: to.clientX - from.clientX, y: to.clientY - from.clientY };
}

/** @param {Offset} offset */
function lengthOf({ x, y }) {
  return Math.hypot(x, y);
}
