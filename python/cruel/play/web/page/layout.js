/** Where everything lies, for a table of any size. */

import { RANKS, SUITS } from "./words.js";

/** @import {View} from "./types.js" */
/** @typedef {{x: number, y: number, height: number, z: number, turn?: number, scale?: number}} Place */

const TALL = 1.4, GAP = 0.12;

export class Layout {
  /** @param {number} width @param {number} height @param {View} view @param {boolean} isUpright */
  constructor(width, height, view, isUpright) {
    this.view = view;
    this.width = width;
    this.height = height;
    this.columns = isUpright ? 6 : 12;
    // So many card heights must fit whatever is played, so the size does not change from move to move.
    const byHeight = height / (TALL * (isUpright ? 3.75 : 3.05));
    this.card = Math.floor(Math.min(width / (this.columns * (1 + GAP) + GAP), byHeight));
    this.tall = Math.round(this.card * TALL);
    this.pitch = Math.min((width - this.card * (1 + 2 * GAP)) / (this.columns - 1), this.card * 1.3);
    this.left = (width - this.pitch * (this.columns - 1) - this.card) / 2;

    const air = Math.round(this.card * (isUpright ? 0.14 : 0.3)),
      usual = this.card * (isUpright ? 0.44 : 0.3);
    const rows = isUpright ? [view.piles.slice(0, 6), view.piles.slice(6)] : [view.piles];
    const steps = rows.map((row) => Math.max(...row.map((pile) => pile.length - 1), 3));
    const all = steps[0] + (steps[1] ?? 0), room = height - (rows.length + 1) * (this.tall + air) - 6;
    // When the piles need the room, the foundations are cut short until only their names show.
    const cropped = Math.min(Math.max(all * usual * 0.68 - room, 0), this.tall * 0.6), spare = room + cropped;
    this.top = 4;
    this.topHeight = this.tall - cropped;
    this.step = Math.min(usual, spare / all);
    // The upper row has room to grow, so that the lower one seldom moves.
    const upper = Math.max(steps[0] * this.step, Math.min(5 * usual, spare - (steps[1] ?? 0) * this.step));
    const first = this.top + this.topHeight + air;
    this.rows = [first, first + upper + this.tall + air];
    this.usual = usual;
    this.floor = isUpright ? undefined : height - 6;
  }

  /** @param {number} column */
  #x = (column) => Math.round(this.left + this.pitch * column);

  /** @returns {Place} */
  get deck() {
    return { x: this.#x(0), y: this.top, height: this.topHeight, z: 1 };
  }

  /** @param {string} suit @returns {Place} */
  foundation(suit) {
    return { ...this.deck, x: this.#x(this.columns - 4 + Object.keys(SUITS).indexOf(suit)) };
  }

  /** @param {number} pile @returns {Place} */
  slot(pile) {
    return {
      x: this.#x(pile % this.columns),
      y: Math.round(this.rows[Math.floor(pile / this.columns)]),
      height: this.tall,
      z: 1,
    };
  }

  /** Each card's place. Its height is the part that shows. */
  places() {
    /** @type {Map<string, Place>} */
    const places = new Map();
    for (const [top, suit] of this.view.foundations) {
      for (let index = 0; index <= RANKS.indexOf(top); index++) {
        const place = this.view.victory.length ? this.#wreath(places.size) : this.foundation(suit);
        places.set(RANKS[index] + suit, { ...place, z: 2 + places.size });
      }
    }
    this.view.piles.forEach((cards, pile) => {
      const { x, y } = this.slot(pile);
      // With one row, a short pile need not be as tight as the tallest.
      const own = this.floor && Math.min(this.usual, (this.floor - y - this.tall) / (cards.length - 1));
      const step = own || this.step;
      cards.forEach((card, depth) => {
        const height = depth + 1 === cards.length ? this.tall : step;
        places.set(card, { x, y: Math.round(y + depth * step), height, z: 60 + 16 * pile + depth });
      });
    });
    return places;
  }

  /** The place of a card in the one row of a redeal, whole or cut into fours. @param {number} index @param {boolean} isCut @returns {Place} */
  inRow(index, isCut) {
    const inLine = 4 * this.columns, { x, y } = this.slot(Math.floor(index / 4));
    const scale = 0.46, inset = this.card * (1 - scale) / 2;
    const whole = this.#x(0) +
      (index % inLine) * (this.pitch * (this.columns - 1) + this.card * (1 - scale)) / (inLine - 1);
    const cut = x + (index % 4) * this.card * (1 - scale) / 3;
    return { x: (isCut ? cut : whole) - inset, y, height: this.tall, z: 300 + index, scale };
  }

  /** @param {number} index @returns {Place} */
  #wreath(index) {
    const angle = 2 * Math.PI * index / 52, scale = 0.72, reach = this.tall * scale / 2 + 6;
    const down = this.height / 2 - reach, across = Math.min(this.width / 2 - reach, down * 2.1);
    const x = (this.width - this.card) / 2 + across * Math.sin(angle),
      y = (this.height - this.tall) / 2 - down * Math.cos(angle);
    return {
      x,
      y,
      height: this.tall,
      z: 0,
      scale,
      turn: Math.atan2(down * Math.sin(angle), across * Math.cos(angle)),
    };
  }
}
