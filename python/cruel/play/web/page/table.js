/**
 * The table: the cards, the deck, the foundations and the piles' slots. Each is a button that is made once,
 * and is then moved, named and marked for each state. cards.css draws the marks from `data-` attributes.
 */

import { byId, html, keyCap, refill, set } from "./dom.js";
import { cardBack, cardFace, suitSymbol } from "./faces.js";
import { PILE_KEYS, pileKeyCap } from "./keyboard.js";
import { Layout } from "./layout.js";
import { MARKS } from "./marks.js";
import { isRedeal } from "./moves.js";
import { animateRedeal, faceOf, slide, stopMoving, transformFor } from "./motion.js";
import {
  ALL_CARDS,
  capitalised,
  cardName,
  rankName,
  rankOf,
  RANKS,
  SUIT_NAMES,
  suitOf,
  SUITS,
} from "./words.js";

/** @import {Offset, Place} from "./layout.js" */
/** @import {Trip} from "./motion.js" */
/** @import {Card, Move, Spot, State, View} from "./types.js" */

/** Where a pile's index is expected, this stands for the deck. */
const DECK = -1;
/**
 * If the `face` setting is "auto", a card gets the face in large print when it is narrower or shorter than
 * this many times the size of the text.
 */
const SMALL_CARD = 4.8;
/** A foundation's button lies over its cards, so that it takes the clicks, and under the piles. */
const FOUNDATION_Z = 58;
const UPRIGHT_SCREEN = matchMedia("(max-aspect-ratio: 9/10)");
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  element = byId("table");
  /** @type {Layout | undefined} */
  layout;
  isDragging = false;

  #deck = tableButton(
    "spot deck",
    { "aria-label": "Redeal", "aria-keyshortcuts": "r" },
    cardBack(),
    deckLabel(),
  );
  #foundations = new Map(SUITS.map((suit) => [suit, foundationButton(suit)]));
  #cards = new Map(
    ALL_CARDS.map((card) => [card, tableButton("card", { "data-card": card }, cardFace(card))]),
  );
  /** A slot is the outline under a pile, with the pile's number above it. */
  #slots = PILE_KEYS.map((_, pile) => tableButton("spot slot", { "data-pile": pile }, pileLabel(pile)));
  /** Each holds a pile's slot and then its cards, in the order in which a screen reader reads them. */
  #piles = this.#slots.map((slot, pile) =>
    html("div", { role: "group", "aria-label": `Pile ${pile + 1}` }, slot)
  );
  #cardsAtHome = html("div", { inert: true });
  #banner = html("div", { class: "banner", role: "status" });

  /** @type {View | undefined} */
  #view;
  /** @type {Map<Card, Place>} */
  #places = new Map();
  /**
   * Where dragged cards were let go. They slide on from there when the next state is shown.
   * @type {Map<Card, Place>}
   */
  #letGoAt = new Map();

  constructor() {
    this.element.append(
      this.#deck,
      ...this.#foundations.values(),
      ...this.#piles,
      this.#cardsAtHome,
      this.#banner,
    );
  }

  /** @param {Card} card */
  cardElement(card) {
    return /** @type {HTMLElement} */ (this.#cards.get(card));
  }

  /** @param {string} suit */
  foundationElement(suit) {
    return /** @type {HTMLElement} */ (this.#foundations.get(suit));
  }

  /** @param {State} state */
  show(state) {
    const { view, settings } = state;
    const viewBefore = this.#view;
    const placesBefore = this.#places;
    const { clientWidth: width, clientHeight: height } = this.element;
    const textSize = parseFloat(getComputedStyle(this.element).fontSize);
    const layout = new Layout({ width, height, textSize, isUpright: UPRIGHT_SCREEN.matches }, view);
    const areCardsSmall = Math.min(layout.cardWidth, layout.deck().height) < SMALL_CARD * textSize;
    this.layout = layout;
    this.#view = view;
    this.#places = layout.places();

    set(this.element, {
      "data-large": settings.face === "auto" ? areCardsSmall : settings.face === "large",
      "data-won": view.victory !== null,
    });
    this.element.style.setProperty("--card", `${layout.cardWidth}px`);
    this.element.style.setProperty("--home-y", `${layout.deck().y}px`);
    this.#showDeck(view, layout);
    this.#showFoundations(view, layout);
    this.#showSlots(view, layout);
    this.#keepingFocusInItsPile(() => this.#showCards(state));
    this.#showBanner(state);

    if (viewBefore && settings.animation && !REDUCED_MOTION.matches) {
      this.#animate(viewBefore, placesBefore, view, layout);
    }
    this.#letGoAt.clear();
  }

  // Marks and drags

  /**
   * Marks the card of these moves as held, and each place where it would go as wanted.
   * @param {Move[]} moves
   */
  markMoves(moves) {
    for (const [card, element] of this.#cards) {
      set(element, {
        "data-held": moves.some((move) => move.card === card),
        "data-wanted": moves.some((move) => move.target === card),
      });
    }
    for (const [suit, element] of this.#foundations) {
      const isWanted = moves.some(({ card, target }) =>
        card !== null && target === null && suitOf(card) === suit
      );
      set(element, { "data-wanted": isWanted });
    }
    set(this.#deck, { "data-wanted": moves.some(isRedeal) });
  }

  /**
   * Marks the card whose move is being looked at, and the cards whose moves that would spoil.
   * @param {?Card} lookedAt
   * @param {Card[]} spoilt
   */
  markLookAhead(lookedAt, spoilt) {
    for (const [card, element] of this.#cards) {
      set(element, { "data-looked-at": card === lookedAt, "data-spoilt": spoilt.includes(card) });
    }
  }

  /**
   * Marks these cards as pressed, and no others.
   * @param {Card[]} cards
   */
  markPressed(cards) {
    for (const [card, element] of this.#cards) set(element, { "data-pressed": cards.includes(card) });
  }

  /**
   * Shows cards at an offset from their places.
   * @param {Card[]} cards
   * @param {Offset} offset
   */
  drag(cards, offset) {
    for (const card of cards) {
      const element = this.cardElement(card);
      if (!this.isDragging) stopMoving(element);
      set(element, { "data-dragged": true });
      faceOf(element).style.transform = `translate(${offset.x}px, ${offset.y}px)`;
    }
    this.isDragging = true;
  }

  /**
   * Ends a drag. The cards stay where they are until the next state is shown.
   * @param {Card[]} cards
   * @param {Offset} offset
   */
  letGo(cards, offset) {
    this.isDragging = false;
    for (const card of cards) {
      set(this.cardElement(card), { "data-dragged": false });
      const place = this.#places.get(card);
      if (place) this.#letGoAt.set(card, { ...place, x: place.x + offset.x, y: place.y + offset.y });
    }
  }

  // The focus

  /** The index of the pile that has the focus, or `DECK`, or null if the focus is elsewhere. */
  pileInFocus() {
    if (document.activeElement === this.#deck) return DECK;
    const index = this.#piles.findIndex((pile) => pile.contains(document.activeElement));
    return index >= 0 ? index : null;
  }

  /**
   * Gives the focus to the deck, or to a pile's free card, or to its slot if it is empty.
   * @param {number} pile
   */
  focusOnPile(pile) {
    const element = pile === DECK ? this.#deck : this.#piles[pile].lastElementChild;
    if (element instanceof HTMLElement) element.focus();
  }

  /**
   * Moves the focus by one card in its pile. A step of 1 goes towards the free card, and -1 away from it.
   * @param {number} step
   */
  moveFocusInPile(step) {
    const spot = spotOf(document.activeElement);
    if (spot.type !== "OnPile" || !spot.card || !this.#view) return;
    const pile = this.#view.piles[spot.pile];
    const next = pile[pile.indexOf(spot.card) + step];
    if (next) this.cardElement(next).focus();
  }

  /**
   * Runs `change`. If that takes the focused card from its pile, or covers it, the pile's new free card gets
   * the focus. Otherwise Enter would go to a card that cannot be played.
   * @param {() => void} change
   */
  #keepingFocusInItsPile(change) {
    const focused = document.activeElement;
    const pile = this.pileInFocus();
    const wasFree = !focused?.nextElementSibling;
    change();
    if (pile === null) return;
    const hasLeftPile = document.activeElement !== focused || this.pileInFocus() !== pile;
    // In the editor a slot is a button that adds to its pile, so it keeps the focus under the cards.
    const isNowCovered = wasFree && focused?.nextElementSibling && !this.#view?.editor;
    if (hasLeftPile || isNowCovered) this.focusOnPile(pile);
  }

  // Drawing

  /**
   * @param {View} view
   * @param {Layout} layout
   */
  #showDeck(view, layout) {
    moveTo(this.#deck, layout.deck());
    set(this.#deck, {
      "data-spent": view.position !== null && !view.position.has_redeal,
      // The deck glows when a redeal is the only move.
      "data-urged": view.moves.length === 1 && isRedeal(view.moves[0]),
    });
  }

  /**
   * @param {View} view
   * @param {Layout} layout
   */
  #showFoundations(view, layout) {
    for (const [suit, element] of this.#foundations) {
      const top = foundationTop(view, suit);
      const name = `${capitalised(SUIT_NAMES[suit])} foundation`;
      moveTo(element, { ...layout.foundation(suit), z: FOUNDATION_Z });
      set(element, { "aria-label": top ? `${name}, up to the ${rankName(top)}` : name, "data-empty": !top });
    }
  }

  /**
   * @param {View} view
   * @param {Layout} layout
   */
  #showSlots(view, layout) {
    for (const [pile, slot] of this.#slots.entries()) {
      const isEmpty = view.piles[pile].length === 0;
      moveTo(slot, layout.slot(pile));
      set(slot, {
        "aria-label": view.editor ? `Add to pile ${pile + 1}` : "Empty",
        // A slot under cards is of no interest to a screen reader, unless the editor can add to its pile.
        "aria-hidden": isEmpty || view.editor ? null : "true",
        "aria-current": view.editor?.pile === pile ? "true" : null,
        tabindex: view.editor ? 0 : -1,
        "data-empty": isEmpty,
        "data-cursor": view.cursor === pile,
      });
    }
  }

  /** @param {State} state */
  #showCards(state) {
    const { view } = state;
    for (const [card, element] of this.#cards) {
      const place = this.#places.get(card);
      if (!place) {
        element.remove();
        continue;
      }
      moveTo(element, place);
      // A dragged face follows the pointer. Any other needs a transform only in the ring after a win.
      if (!element.hasAttribute("data-dragged")) {
        faceOf(element).style.transform = place.scale ? transformFor(place, place) : "";
      }
      const pile = view.piles.findIndex((cards) => cards.includes(card));
      set(element, cardAttributes(state, card, pile));
      if (pile < 0 && element.parentNode !== this.#cardsAtHome) this.#cardsAtHome.append(element);
    }
    for (const [pile, cards] of view.piles.entries()) this.#putInOrder(this.#piles[pile], cards);
  }

  /**
   * Makes `cards` follow the slot in a pile's element. One that is already in its place is not moved,
   * because it would lose the focus.
   * @param {HTMLElement} pile
   * @param {Card[]} cards
   */
  #putInOrder(pile, cards) {
    let previous = /** @type {Element} */ (pile.firstElementChild);
    for (const card of cards) {
      const element = this.cardElement(card);
      if (previous.nextElementSibling !== element) previous.after(element);
      previous = element;
    }
  }

  /** @param {State} state */
  #showBanner({ view: { victory } }) {
    refill(this.#banner, victory, () => {
      if (!victory) return [];
      const lines = [victory.summary, ...victory.records].map((line) => html("p", {}, line));
      return [html("h2", {}, "You won!"), ...lines];
    });
  }

  /**
   * Has the cards travel from where they were to where they now are.
   * @param {View} before
   * @param {Map<Card, Place>} placesBefore
   * @param {View} view
   * @param {Layout} layout
   */
  #animate(before, placesBefore, view, layout) {
    /** @type {(card: Card) => Trip} */
    const tripOf = (card) => ({
      element: this.cardElement(card),
      // A card that was not on the table before is dealt from the deck.
      from: this.#letGoAt.get(card) ?? placesBefore.get(card) ?? layout.deck(),
      to: /** @type {Place} */ (this.#places.get(card)),
    });
    if (before.position && hasJustRedealt(before, view)) {
      animateRedeal(before.position.row.map(tripOf), layout, { isLesson: view.mode === "lesson" });
      return;
    }

    const isNewActivity = view.activity_number !== before.activity_number;
    const haveCardsChanged = isNewActivity || view.position_number !== before.position_number;
    for (const [index, card] of [...this.#places.keys()].entries()) {
      // When only the table's size has changed, the cards jump to their places.
      if (!haveCardsChanged && !this.#letGoAt.has(card)) continue;
      const trip = tripOf(card);
      // After a win or a new deal, each card sets off a few milliseconds after the one before it.
      if (trip.from.x === trip.to.x && trip.from.y === trip.to.y) stopMoving(trip.element);
      else if (view.victory) slide(trip, { duration: 700, delay: 14 * index });
      else if (isNewActivity) slide(trip, { duration: 300, delay: 4 * index });
      else slide(trip, { duration: 200, delay: 0 });
    }
  }
}

/**
 * The spot on the table that an element is part of.
 * @param {?EventTarget} target
 * @returns {Spot}
 */
export function spotOf(target) {
  const element = target instanceof Element ? target.closest("button") : null;
  if (!element) return { type: "OnFelt" };
  const { foundation, pile, card } = element.dataset;
  if (element.matches(".deck")) return { type: "OnDeck" };
  if (foundation) return { type: "OnFoundation", suit: foundation };
  // `pile` is text, so even "0" passes this test.
  if (pile) return { type: "OnPile", pile: Number(pile), card };
  return { type: "OnFelt" };
}

/**
 * The name and the marks of a card.
 * @param {State} state
 * @param {Card} card
 * @param {number} pile The index of its pile, or -1 if it is on a foundation.
 */
function cardAttributes({ view, settings }, card, pile) {
  const isHome = pile < 0;
  const isFree = !isHome && view.piles[pile].at(-1) === card;
  const canMove = view.moves.some((move) => move.card === card);
  const mark = view.marks[card] ?? null;

  const description = [cardName(card), `pile ${pile + 1}`, isFree ? "free" : "covered"];
  if (canMove) description.push("can move");
  if (mark) description.push(MARKS[mark].words);
  return {
    "aria-label": description.join(", "),
    "aria-hidden": isHome ? "true" : null,
    tabindex: isFree || canMove ? 0 : -1,
    "data-pile": isHome ? null : pile,
    "data-covered": !isFree,
    "data-mark": mark,
    "data-movable": canMove,
    "data-dotted": canMove && settings.mark_movable,
    "data-last": view.last_move?.card === card && !view.victory,
    "data-buried": isHome && !view.victory && isDeepInFoundation(view, card),
  };
}

/**
 * Whether a card that is home need not be drawn. The one just under the top shows while the top slides in.
 * @param {View} view
 * @param {Card} card
 */
function isDeepInFoundation(view, card) {
  const top = foundationTop(view, suitOf(card)) ?? card;
  return RANKS.indexOf(rankOf(top)) - RANKS.indexOf(rankOf(card)) > 1;
}

/**
 * Whether a redeal led from `before` to `view`, so that it should be animated.
 * @param {View} before
 * @param {View} view
 */
function hasJustRedealt(before, view) {
  if (!view.last_move || !isRedeal(view.last_move)) return false;
  if (view.activity_number !== before.activity_number) return false;
  if (view.position_number === before.position_number) return false;
  // A review can jump to any move that follows a redeal, but only one step forward is a redeal.
  if (view.timeline && before.timeline && view.timeline.at !== before.timeline.at + 1) return false;
  // A redeal keeps every card. If their number has changed, other moves have come in between.
  return view.position?.row.length === before.position?.row.length;
}

/**
 * @param {View} view
 * @param {string} suit
 */
function foundationTop(view, suit) {
  return view.foundations.find((card) => suitOf(card) === suit);
}

/**
 * @param {string} className
 * @param {import("./dom.js").Attributes} attributes
 * @param {Node[]} content
 */
function tableButton(className, attributes, ...content) {
  return html("button", { type: "button", class: className, ...attributes }, ...content);
}

function deckLabel() {
  return html("span", { class: "deck-label" }, "Redeal", keyCap("r"));
}

/**
 * A pile's number. The key is shown beside it only for piles 10 to 12, whose keys are not their numbers.
 * @param {number} pile
 */
function pileLabel(pile) {
  const number = String(pile + 1);
  const label = html("span", { class: "pile-label", "aria-hidden": "true" }, number);
  if (PILE_KEYS[pile] !== number) label.append(pileKeyCap(pile));
  return label;
}

/** @param {string} suit */
function foundationButton(suit) {
  return tableButton("spot foundation", { "data-foundation": suit }, suitSymbol(suit));
}

/**
 * @param {HTMLElement} element
 * @param {Place} place
 */
function moveTo({ style }, { x, y, z, height, showing }) {
  style.translate = `${x}px ${y}px`;
  style.zIndex = String(z);
  style.setProperty("--height", `${height}px`);
  style.setProperty("--showing", `${showing}px`);
}
