/**
 * Where everything lies, for a table of any size. All lengths are in pixels, from the table's top left.
 *
 * The "top row" holds the deck and the foundations. Under it are the piles, in one row or in an upper and a
 * lower one. The "pitch" is the distance from one pile's left edge to the next one's, and the "step" is how
 * much shows of a covered card.
 */

import { ALL_CARDS, rankOf, RANKS, suitOf, SUITS } from "./words.js";

/** @import {Card, View} from "./types.js" */

/** @typedef {{x: number, y: number}} Offset */

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {number} z A place with a higher number lies over one with a lower.
 * @property {number} height The height of the part that shows.
 * @property {number} [turn] The card's angle, in radians.
 * @property {number} [scale]
 */

export const DEALT_TO_A_PILE = 4;

/** A card's height, the least gap between two piles, and the widest pitch of the piles, in card widths. */
const CARD_HEIGHT = 1.4;
const LEAST_GAP = 0.12;
const WIDEST_PITCH = 1.3;
const TOP_MARGIN = 4;
const BOTTOM_MARGIN = 6;

/**
 * A wide screen has the twelve piles in one row, and an upright one has them in two.
 * `cardsHigh` is how many card heights the table must hold, whatever is played, so that the cards keep their
 * size from move to move. The gap between rows and the step down a pile are in card widths.
 */
const WIDE = { columns: 12, cardsHigh: 3.05, rowGap: 0.3, step: 0.3 };
const UPRIGHT = { columns: 6, cardsHigh: 3.75, rowGap: 0.14, step: 0.44 };

/** When the step would shrink below this share of the usual one, the top row is cut short first. */
const LEAST_STEP_SHARE = 0.68;
/** The top row can lose this share of its height and still show the cards' names. */
const MOST_CUT_SHARE = 0.6;
/** The upper row of piles keeps room for this many steps, so that the lower row seldom has to move. */
const ROOMY_STEPS = 5;

/** The lowest `z` of the cards that are home, of those in the piles, and of those in a redeal's row. */
const HOME_Z = 2;
const PILES_Z = 60;
const ROW_Z = 300;
const Z_PER_PILE = 16;

/** The scale of a card in a redeal's row, and in the wreath, which is the ring of cards after a win. */
const ROW_SCALE = 0.46;
const WREATH_SCALE = 0.72;
/** The wreath is at most this many times as wide as it is high. */
const WIDEST_WREATH = 2.1;

export class Layout {
  #view;
  #width;
  #height;
  #cardHeight;
  #pitch;
  /** The x at which the first pile begins. */
  #left;
  /** The step shrinks below the usual one when the piles are tall. */
  #usualStep;
  #step;
  /** The y of each row of piles. */
  #rowYs;

  /**
   * @param {number} width
   * @param {number} height
   * @param {View} view
   * @param {boolean} isUpright
   */
  constructor(width, height, view, isUpright) {
    const shape = isUpright ? UPRIGHT : WIDE;
    this.#view = view;
    this.#width = width;
    this.#height = height;
    this.columns = shape.columns;

    const widthThatFitsAcross = width / (shape.columns * (1 + LEAST_GAP) + LEAST_GAP);
    const widthThatFitsDown = height / (CARD_HEIGHT * shape.cardsHigh);
    this.cardWidth = Math.floor(Math.min(widthThatFitsAcross, widthThatFitsDown));
    this.#cardHeight = Math.round(this.cardWidth * CARD_HEIGHT);
    const pitchThatFills = (width - this.cardWidth * (1 + 2 * LEAST_GAP)) / (shape.columns - 1);
    this.#pitch = Math.min(pitchThatFills, this.cardWidth * WIDEST_PITCH);
    this.#left = (width - this.#pitch * (shape.columns - 1) - this.cardWidth) / 2;

    // The top row and each row of piles need a whole card and a gap. What is left is shared by the steps.
    const rowGap = Math.round(this.cardWidth * shape.rowGap);
    const rowCount = view.piles.length / shape.columns;
    const upperSteps = mostSteps(view.piles.slice(0, shape.columns));
    const lowerSteps = isUpright ? mostSteps(view.piles.slice(shape.columns)) : 0;
    const steps = upperSteps + lowerSteps;
    const leftOver = height - (rowCount + 1) * (this.#cardHeight + rowGap) - BOTTOM_MARGIN;
    this.#usualStep = this.cardWidth * shape.step;
    const shortfall = Math.max(steps * this.#usualStep * LEAST_STEP_SHARE - leftOver, 0);
    const cut = Math.min(shortfall, this.#cardHeight * MOST_CUT_SHARE);
    const roomForSteps = leftOver + cut;
    this.topRowHeight = this.#cardHeight - cut;
    this.#step = Math.min(this.#usualStep, roomForSteps / steps);

    // The upper row takes the room for `ROOMY_STEPS`, as far as the lower row can spare it.
    const roomyUpperRow = Math.min(ROOMY_STEPS * this.#usualStep, roomForSteps - lowerSteps * this.#step);
    const upperRowHeight = Math.max(upperSteps * this.#step, roomyUpperRow) + this.#cardHeight;
    const upperY = TOP_MARGIN + this.topRowHeight + rowGap;
    this.#rowYs = isUpright ? [upperY, upperY + upperRowHeight + rowGap] : [upperY];
  }

  /** @returns {Place} */
  deck() {
    return { x: this.#columnX(0), y: TOP_MARGIN, z: 1, height: this.topRowHeight };
  }

  /**
   * The foundations stand above the last four columns.
   * @param {string} suit
   * @returns {Place}
   */
  foundation(suit) {
    return { ...this.deck(), x: this.#columnX(this.columns - SUITS.length + SUITS.indexOf(suit)) };
  }

  /**
   * A pile's slot is the place of its first card.
   * @param {number} pile
   * @returns {Place}
   */
  slot(pile) {
    const y = Math.round(this.#rowYs[Math.floor(pile / this.columns)]);
    return { x: this.#columnX(pile % this.columns), y, z: 1, height: this.#cardHeight };
  }

  /** The place of every card on the table. After a win they form a wreath. */
  places() {
    /** @type {Map<Card, Place>} */
    const places = new Map();
    for (const [index, card] of cardsAtHome(this.#view).entries()) {
      const place = this.#view.victory ? this.#inWreath(index) : this.foundation(suitOf(card));
      places.set(card, { ...place, z: HOME_Z + index });
    }
    for (const [pile, cards] of this.#view.piles.entries()) {
      const slot = this.slot(pile);
      const step = this.#stepFor(cards, slot);
      for (const [index, card] of cards.entries()) {
        places.set(card, {
          x: slot.x,
          y: Math.round(slot.y + index * step),
          z: PILES_Z + Z_PER_PILE * pile + index,
          height: index === cards.length - 1 ? this.#cardHeight : step,
        });
      }
    }
    return places;
  }

  /**
   * A card's place in the row that a redeal gathers, where the small cards are spread evenly.
   * @param {number} index
   */
  inWholeRow(index) {
    const cardsInALine = DEALT_TO_A_PILE * this.columns;
    const lineLength = this.#pitch * (this.columns - 1) + this.cardWidth * (1 - ROW_SCALE);
    return this.#inRow(index, this.#columnX(0) + (index % cardsInALine) * lineLength / (cardsInALine - 1));
  }

  /**
   * A card's place once that row is cut into fours, each of which is as wide as a pile.
   * @param {number} index
   */
  inCutRow(index) {
    const slot = this.slot(Math.floor(index / DEALT_TO_A_PILE));
    const spacing = this.cardWidth * (1 - ROW_SCALE) / (DEALT_TO_A_PILE - 1);
    return this.#inRow(index, slot.x + (index % DEALT_TO_A_PILE) * spacing);
  }

  /**
   * @param {number} index
   * @param {number} left Where the small card's left edge should be.
   * @returns {Place}
   */
  #inRow(index, left) {
    // A card shrinks about its middle, which moves its left edge inwards by this much.
    const inset = this.cardWidth * (1 - ROW_SCALE) / 2;
    const slot = this.slot(Math.floor(index / DEALT_TO_A_PILE));
    return { ...slot, x: left - inset, z: ROW_Z + index, scale: ROW_SCALE };
  }

  /** @param {number} column */
  #columnX(column) {
    return Math.round(this.#left + this.#pitch * column);
  }

  /**
   * The step for one pile. With two rows of piles, all have the same. With one row, a pile's step shrinks
   * only as far as its own length demands.
   * @param {Card[]} cards
   * @param {Place} slot
   */
  #stepFor(cards, slot) {
    if (this.#rowYs.length > 1 || cards.length < 2) return this.#step;
    const room = this.#height - BOTTOM_MARGIN - slot.y - this.#cardHeight;
    return Math.min(this.#usualStep, room / (cards.length - 1));
  }

  /**
   * A place on an ellipse around the middle of the table, clockwise from the top, with the card facing out.
   * @param {number} index
   * @returns {Place}
   */
  #inWreath(index) {
    const angle = 2 * Math.PI * index / ALL_CARDS.length;
    const margin = this.#cardHeight * WREATH_SCALE / 2 + BOTTOM_MARGIN;
    const radiusY = this.#height / 2 - margin;
    const radiusX = Math.min(this.#width / 2 - margin, radiusY * WIDEST_WREATH);
    return {
      x: (this.#width - this.cardWidth) / 2 + radiusX * Math.sin(angle),
      y: (this.#height - this.#cardHeight) / 2 - radiusY * Math.cos(angle),
      z: HOME_Z,
      height: this.#cardHeight,
      scale: WREATH_SCALE,
      turn: Math.atan2(radiusY * Math.sin(angle), radiusX * Math.cos(angle)),
    };
  }
}

/**
 * The number of covered cards in the tallest of these piles, and never fewer than a dealt pile has.
 * @param {Card[][]} piles
 */
function mostSteps(piles) {
  return Math.max(DEALT_TO_A_PILE, ...piles.map((pile) => pile.length)) - 1;
}

/**
 * The cards on the foundations, suit by suit from the ace up.
 * @param {View} view
 */
function cardsAtHome(view) {
  return view.foundations.flatMap((top) => {
    const ranks = RANKS.slice(0, RANKS.indexOf(rankOf(top)) + 1);
    return ranks.map((rank) => rank + suitOf(top));
  });
}
