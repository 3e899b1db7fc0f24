/** Cards and moves, for the eye and for the ear. */

import { html } from "./dom.js";

export const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const CARD = /\b([2-9TJQKA][CDHS])\b/g;

/** @param {string} card */
export const rank = (card) => card[0].replace("T", "10");

/** @param {string} card */
export const rankName = (card) => NAMES[card[0]] ?? card[0];

/** @param {string} card */
export const name = (card) => `${rankName(card)} of ${SUITS[card[1]]}`;

/** The card that moves and where to, which is "F" for its foundation. A redeal has neither. @param {?string} move */
export const parts = (move) => move?.includes("-") ? move.split("-") : [];

/** @param {string} move */
export function spoken(move) {
  const [card, target] = parts(move);
  return !card ? "redeal" : target === "F" ? `${card} home` : `${card} on ${target}`;
}

/** @param {string} text */
export const aloud = (text) => text.replace(CARD, name);

/** Text with its cards in their colours. The selector after each sign keeps it from being an emoji. @param {string} text */
export const written = (text) =>
  text.split(CARD).map((part, index) =>
    index % 2
      ? html(
        "b",
        { class: "named", "data-suit": part[1], role: "img", "aria-label": name(part) },
        `${rank(part)}${SIGNS[part[1]]}\uFE0E`,
      )
      : part
  );
