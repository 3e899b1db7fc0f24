/**
 * Where everything lies, for a table of any size. All lengths are in pixels, from the table's top left.
 *
 * The "home row" holds the deck and the foundations. The piles stand in one row, or in an upper and a lower
 * one. The "pitch" is the distance from one pile's left edge to the next one's, and the "step" is how much
 * shows of a covered card.
 *
 * The rows depend only on the table's size, and never on the cards. So no move makes the table jump: a pile
 * that outgrows its row is squeezed, and nothing else changes.
 */

import { ALL_CARDS, rankOf, RANKS, suitOf, SUITS } from "./words.js";

/** @import {Card, View} from "./types.js" */

/** @typedef {{x: number, y: number}} Offset */

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {number} z A place with a higher number lies over one with a lower.
 * @property {number} height
 * @property {number} showing The height of the part that no other card covers.
 * @property {number} [turn] The card's angle, in radians.
 * @property {number} [scale]
 */

export const DEALT_TO_A_PILE = 4;

/** A card's height, the least gap between two piles, and the widest pitch of the piles, in card widths. */
const CARD_HEIGHT = 1.4;
const LEAST_GAP = 0.12;
const WIDEST_PITCH = 1.3;
const MARGIN = 4;
/** The height of the number above a pile, in units of the text's size. cards.css has the same figure. */
const LABEL_HEIGHT = 1.05;

/**
 * A wide screen has the twelve piles in one row, and an upright one has them in two.
 * The table is at least `cardsHigh` card heights high, and the usual `step` is in card widths.
 * `homeGap` is the pixels between the home row and the piles.
 */
const WIDE = { columns: 12, rows: 1, cardsHigh: 1.9, step: 0.3, homeGap: 4 };
const UPRIGHT = { columns: 6, rows: 2, cardsHigh: 2.7, step: 0.44, homeGap: 10 };

/** In a tall pile, the step shrinks to this share of the usual one before the cards get any shorter. */
const LEAST_STEP_SHARE = 0.8;
/** In a low table all the cards are made shorter, so that a pile of this many needs no squeezing. */
const ROOMY_PILE = 5;
/** They are never made shorter than this many card widths. */
const SHORTEST_CARD = 0.72;

/** The lowest `z` of the cards that are home, of those in the piles, and of those in a redeal's row. */
const HOME_Z = 2;
const PILES_Z = 60;
const ROW_Z = 300;
const Z_PER_PILE = 16;

/** The scale of a card in a redeal's row, and in the wreath, which is the ring of cards after a win. */
const ROW_SCALE = 0.46;
const WREATH_SCALE = 0.72;
/** The wreath is at most this many times as wide as it is high. */
const WIDEST_WREATH = 3;

export class Layout {
  #view;
  #width;
  #height;
  #cardHeight;
  #pitch;
  /** The x at which the first pile begins. */
  #left;
  #usualStep;
  #homeY;
  /** The y at which the first row of piles begins, with its labels. */
  #pilesY;
  #labelHeight;
  /** The height that each pile may fill. */
  #pileRoom;
  #isUpright;

  /**
   * @param {{width: number, height: number, textSize: number, isUpright: boolean}} table
   * @param {View} view
   */
  constructor({ width, height, textSize, isUpright }, view) {
    const shape = isUpright ? UPRIGHT : WIDE;
    this.#view = view;
    this.#width = width;
    this.#height = height;
    this.#isUpright = isUpright;
    this.columns = shape.columns;

    const widthThatFitsAcross = width / (shape.columns * (1 + LEAST_GAP) + LEAST_GAP);
    const widthThatFitsDown = height / (CARD_HEIGHT * shape.cardsHigh);
    this.cardWidth = Math.floor(Math.min(widthThatFitsAcross, widthThatFitsDown));
    const pitchThatFills = (width - this.cardWidth * (1 + 2 * LEAST_GAP)) / (shape.columns - 1);
    this.#pitch = Math.min(pitchThatFills, this.cardWidth * WIDEST_PITCH);
    this.#left = (width - this.#pitch * (shape.columns - 1) - this.cardWidth) / 2;

    // The home row and the rows of piles share the height that the margins and the labels leave.
    this.#labelHeight = LABEL_HEIGHT * textSize;
    const room = height - 2 * MARGIN - shape.homeGap - shape.rows * this.#labelHeight;
    this.#usualStep = this.cardWidth * shape.step;
    const roomForSteps = shape.rows * (ROOMY_PILE - 1) * this.#usualStep * LEAST_STEP_SHARE;
    const heightThatFits = (room - roomForSteps) / (shape.rows + 1);
    this.#cardHeight = Math.round(
      clamp(heightThatFits, this.cardWidth * SHORTEST_CARD, this.cardWidth * CARD_HEIGHT),
    );
    this.#pileRoom = (room - this.#cardHeight) / shape.rows;

    // On an upright screen the home row is under the piles, where a thumb can reach it.
    this.#homeY = isUpright ? height - MARGIN - this.#cardHeight : MARGIN;
    this.#pilesY = isUpright ? MARGIN : MARGIN + this.#cardHeight + shape.homeGap;
  }

  /** The deck is at the left of the home row, but under the right thumb on an upright screen. */
  deck() {
    return this.#inHomeRow(this.#isUpright ? this.columns - 1 : 0);
  }

  /**
   * The foundations are at the other end of the home row from the deck.
   * @param {string} suit
   */
  foundation(suit) {
    const firstColumn = this.#isUpright ? 0 : this.columns - SUITS.length;
    return this.#inHomeRow(firstColumn + SUITS.indexOf(suit));
  }

  /**
   * A pile's slot is the place of its first card.
   * @param {number} pile
   */
  slot(pile) {
    const row = Math.floor(pile / this.columns);
    const rowY = this.#pilesY + row * (this.#labelHeight + this.#pileRoom);
    return this.#wholeCardAt(this.#columnX(pile % this.columns), Math.round(rowY + this.#labelHeight));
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
      const { step, height } = this.#fitted(cards);
      for (const [index, card] of cards.entries()) {
        places.set(card, {
          x: slot.x,
          y: Math.round(slot.y + index * step),
          z: PILES_Z + Z_PER_PILE * pile + index,
          height,
          showing: index === cards.length - 1 ? height : step,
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

  /** @param {number} column */
  #inHomeRow(column) {
    return this.#wholeCardAt(this.#columnX(column), this.#homeY);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place}
   */
  #wholeCardAt(x, y) {
    return { x, y, z: 1, height: this.#cardHeight, showing: this.#cardHeight };
  }

  /**
   * The step, and the height of each card, with which a pile fits its room.
   * @param {Card[]} cards
   */
  #fitted(cards) {
    const covered = Math.max(cards.length - 1, 1);
    const stepThatFits = (this.#pileRoom - this.#cardHeight) / covered;
    const step = clamp(stepThatFits, this.#usualStep * LEAST_STEP_SHARE, this.#usualStep);
    const share = Math.min(1, this.#pileRoom / (covered * step + this.#cardHeight));
    return { step: step * share, height: this.#cardHeight * share };
  }

  /**
   * A place on an ellipse around the middle of the table, clockwise from the top, with the card facing out.
   * @param {number} index
   * @returns {Place}
   */
  #inWreath(index) {
    const angle = 2 * Math.PI * index / ALL_CARDS.length;
    const margin = this.#cardHeight * WREATH_SCALE / 2 + MARGIN;
    const radiusY = this.#height / 2 - margin;
    const radiusX = Math.min(this.#width / 2 - margin, radiusY * WIDEST_WREATH);
    return {
      x: (this.#width - this.cardWidth) / 2 + radiusX * Math.sin(angle),
      y: (this.#height - this.#cardHeight) / 2 - radiusY * Math.cos(angle),
      z: HOME_Z,
      height: this.#cardHeight,
      showing: this.#cardHeight,
      scale: WREATH_SCALE,
      turn: Math.atan2(radiusY * Math.sin(angle), radiusX * Math.cos(angle)),
    };
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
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
