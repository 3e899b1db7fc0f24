/**
 * Draws cards from the shapes in art.svg. A card's picture is 100 units wide and 140 high.
 * A "pip" is a suit's symbol in that picture, and the "index" is the rank and the suit in the card's corner.
 */

import { html, svg } from "./dom.js";
import { aloud, printedRank, rankOf, suitOf } from "./words.js";

/** @import {Card, RedealPicture} from "./types.js" */

const VIEW_BOX = "0 0 100 140";
const COURT_RANKS = ["J", "Q", "K"];
/** The x of the three columns of pips, and the y of the first and the last row. */
const LEFT = 27;
const MIDDLE = 50;
const RIGHT = 73;
const FIRST_ROW = 45;
const LAST_ROW = 118;

/**
 * For each number, how far down the pips stand in the two outer columns and in the middle one.
 * The first row is 0, and the last is 1.
 * @type {Record<string, {outer: number[], middle: number[]}>}
 */
const PIPS = {
  2: { outer: [], middle: [0, 1] },
  3: { outer: [], middle: [0, 1 / 2, 1] },
  4: { outer: [0, 1], middle: [] },
  5: { outer: [0, 1], middle: [1 / 2] },
  6: { outer: [0, 1 / 2, 1], middle: [] },
  7: { outer: [0, 1 / 2, 1], middle: [1 / 4] },
  8: { outer: [0, 1 / 2, 1], middle: [1 / 4, 3 / 4] },
  9: { outer: [0, 1 / 3, 2 / 3, 1], middle: [1 / 2] },
  T: { outer: [0, 1 / 3, 2 / 3, 1], middle: [1 / 6, 5 / 6] },
};

/**
 * A card's face. A number card has its pips and also one big pip, and cards.css shows one or the other.
 * @param {Card} card
 */
export function cardFace(card) {
  const suit = suitOf(card);
  const picture = svg("svg", { class: "figure", viewBox: VIEW_BOX });
  if (COURT_RANKS.includes(rankOf(card))) {
    picture.append(svg("g", { class: "court" }, ...courtFigure(card)));
  } else {
    const pips = rankOf(card) === "A" ? aceFigure(suit) : numberFigure(card);
    const bigPip = pip(suit, { x: MIDDLE, y: 90, scale: 3.1 });
    picture.append(svg("g", { class: "pips" }, ...pips), svg("g", { class: "big" }, bigPip));
  }
  const index = html("span", { class: "index", translate: "no" }, printedRank(card), suitSymbol(suit));
  return html("span", { class: "face", "data-suit": suit, "aria-hidden": "true" }, picture, index);
}

/** The back of a card, with the arrow that stands for a redeal. */
export function cardBack() {
  const arrow = svg("svg", { class: "figure", viewBox: "15 35 70 70" }, svg("use", { href: "#turn" }));
  return html("span", { class: "face", "aria-hidden": "true" }, arrow);
}

/**
 * A small card that has only its rank and its suit.
 * @param {Card} card
 */
export function smallCard(card) {
  return html(
    "span",
    { class: "mini", "data-suit": suitOf(card), translate: "no" },
    printedRank(card),
    suitSymbol(suitOf(card)),
  );
}

/** @param {string} suit */
export function suitSymbol(suit) {
  const attributes = { class: "sign", viewBox: "-10 -10 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, pip(suit, { x: 0, y: 0, scale: 1 }));
}

/**
 * Three piles before a redeal, an arrow, and the piles after it.
 * @param {RedealPicture} picture
 */
export function redealPicture({ before, after }) {
  const attributes = {
    class: "picture",
    role: "img",
    "aria-label": `${listed(before)} becomes ${listed(after)}`,
  };
  return html("span", attributes, ...before.map(smallPile), html("i", {}, "→"), ...after.map(smallPile));
}

/** @param {Card[]} pile */
function smallPile(pile) {
  return html("span", { class: "stack" }, ...pile.map(smallCard));
}

/** @param {Card[][]} piles */
function listed(piles) {
  return aloud(piles.map((pile) => pile.join(", ")).join("; "));
}

/** @param {Card} card */
function courtFigure(card) {
  return [
    svg("use", { href: "#niche", x: MIDDLE }),
    svg("use", { href: `#court-${rankOf(card)}`, x: MIDDLE }),
    pip(suitOf(card), { x: MIDDLE, y: 123, scale: 0.62 }),
  ];
}

/**
 * One large pip in two rings.
 * @param {string} suit
 */
function aceFigure(suit) {
  const y = 79;
  const rings = [35, 32].map((radius) => svg("circle", { class: "ring", cx: MIDDLE, cy: y, r: radius }));
  return [...rings, pip(suit, { x: MIDDLE, y, scale: 2.1 })];
}

/** @param {Card} card */
function numberFigure(card) {
  const { outer, middle } = PIPS[rankOf(card)];
  // The nine and the ten have four rows, so their pips are smaller.
  const scale = outer.length > 3 ? 1.02 : 1.16;
  /** @type {(x: number, depths: number[]) => Element[]} */
  const column = (x, depths) =>
    depths.map((depth) => {
      const y = FIRST_ROW + (LAST_ROW - FIRST_ROW) * depth;
      return pip(suitOf(card), { x, y, scale, isUpsideDown: depth > 1 / 2 });
    });
  return [...column(LEFT, outer), ...column(MIDDLE, middle), ...column(RIGHT, outer)];
}

/**
 * @param {string} suit
 * @param {{x: number, y: number, scale: number, isUpsideDown?: boolean}} place
 */
function pip(suit, { x, y, scale, isUpsideDown = false }) {
  const transform = `translate(${x} ${y}) scale(${scale}) rotate(${isUpsideDown ? 180 : 0})`;
  return svg("use", { href: `#pip-${suit}`, transform });
}
