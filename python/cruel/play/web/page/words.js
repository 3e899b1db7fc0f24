/** The names of cards, as they are shown and as they are read aloud. */

import { html } from "./dom.js";

/** @import {Card} from "./types.js" */

/** The letters of the ranks and of the suits, in order. */
export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
/** All 52 cards, suit by suit. */
export const ALL_CARDS = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** After a suit's symbol, this character keeps a phone from drawing it as an emoji. */
const AS_TEXT = "\uFE0E";
/** Finds the cards in a sentence, such as the two in "5S on 6S". */
const CARDS_IN_TEXT = /\b([2-9TJQKA][CDHS])\b/g;
/** Finds what a player might type: a card or a move such as "5S-F", a rule such as "runs=true", or "pysol:7". */
const NOTATION_IN_TEXT = /\b([2-9TJQKA][CDHS](?:-\w+)?|\w+[=:]\w+)\b/g;

/** @param {Card} card */
export const rankOf = (card) => card[0];

/** @param {Card} card */
export const suitOf = (card) => card[1];

/**
 * The rank as it is printed on the card, such as "10" or "K".
 * @param {Card} card
 */
export function printedRank(card) {
  return rankOf(card).replace("T", "10");
}

/**
 * Such as "10" or "king".
 * @param {Card} card
 */
export function rankName(card) {
  return RANK_NAMES[rankOf(card)] ?? rankOf(card);
}

/**
 * Such as "king of clubs".
 * @param {Card} card
 */
export function cardName(card) {
  return `${rankName(card)} of ${SUIT_NAMES[suitOf(card)]}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A sentence with its cards named in full, for a screen reader.
 * @param {string} text
 */
export function aloud(text) {
  return text.replace(CARDS_IN_TEXT, cardName);
}

/**
 * A sentence as strings and elements, with each card in its colour and with its suit's symbol.
 * @param {string} text
 */
export function withDrawnCards(text) {
  // `split` keeps what the pattern's group matched, so every second piece is a card.
  return text.split(CARDS_IN_TEXT).map((piece, index) => index % 2 === 1 ? drawnCard(piece) : piece);
}

/** @param {Card} card */
function drawnCard(card) {
  const attributes = { class: "named", "data-suit": suitOf(card), role: "img", "aria-label": cardName(card) };
  return html("b", attributes, untranslated(printedRank(card) + SUIT_SYMBOLS[suitOf(card)] + AS_TEXT));
}

/**
 * A sentence as strings and elements, in which a browser that translates the page leaves the notation alone.
 * @param {string} text
 */
export function withNotationKept(text) {
  return text.split(NOTATION_IN_TEXT).map((piece, index) => index % 2 === 1 ? untranslated(piece) : piece);
}

/** @param {string} text */
function untranslated(text) {
  return html("span", { translate: "no" }, text);
}
