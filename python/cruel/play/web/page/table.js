/** The cards, the deck and the foundations: where they are, what they are called, and how they are marked. */

import { byId, html, refill, set } from "./dom.js";
import { back, face, sign } from "./faces.js";
import { Layout } from "./layout.js";
import { halt, redeal, shown, slide } from "./motion.js";
import { name, parts, rankName, RANKS, SUITS } from "./words.js";

/** @import {Place} from "./layout.js" */
/** @import {Settings, View} from "./types.js" */

const UPRIGHT = matchMedia("(max-aspect-ratio: 9/10)"),
  STILL = matchMedia("(prefers-reduced-motion: reduce)");
const SMALL_CARD = 72;
/** @type {Record<string, string>} */
const MARKS = {
  stuck: "stuck",
  blocker: "blocking",
  focus: "pointed out",
  fresh: "just came up",
  wins: "has a winning move",
  loses: "loses",
};

export class Table {
  element = byId("table");
  deck = html("button", {
    type: "button",
    class: "spot deck",
    "aria-label": "Redeal",
    "aria-keyshortcuts": "r",
  }, back("#turn"));
  foundations = new Map(
    Object.keys(SUITS).map((
      suit,
    ) => [suit, html("button", { type: "button", class: "spot foundation", "data-home": suit }, sign(suit))]),
  );
  slots = Array.from(
    { length: 12 },
    (_, pile) =>
      html(
        "button",
        { type: "button", class: "spot slot", "data-pile": pile },
        html("kbd", { "aria-hidden": "true" }, "1234567890-="[pile]),
      ),
  );
  /** @type {Map<string, HTMLElement>} */ cards = new Map();
  /** @type {Map<string, Place>} */ places = new Map();
  /** Where cards were let go, for them to slide on from there. @type {Map<string, Place>} */ dropped =
    new Map();
  #groups = this.slots.map((slot, pile) =>
    html("div", { role: "group", "aria-label": `Pile ${pile + 1}` }, slot)
  );
  #home = html("div", { inert: true });
  #banner = html("div", { class: "banner", role: "status" });
  /** @type {Layout | undefined} */ layout;
  /** @type {View | undefined} */ #view;
  #isAnimated = false;

  constructor() {
    for (const card of Object.keys(SUITS).flatMap((suit) => [...RANKS].map((letter) => letter + suit))) {
      this.cards.set(card, html("button", { type: "button", class: "card", "data-card": card }, face(card)));
    }
    this.element.append(this.deck, ...this.foundations.values(), ...this.#groups, this.#home, this.#banner);
  }

  /** @param {View} view @param {Settings} settings */
  show(view, settings) {
    const { clientWidth, clientHeight, style } = this.element;
    const layout = this.layout = new Layout(clientWidth, clientHeight, view, UPRIGHT.matches);
    const [before, from] = [this.#view, this.places];
    [this.#view, this.places] = [view, layout.places()];
    this.#isAnimated = settings.animation && !STILL.matches;
    const isLarge = settings.face === "auto" ? layout.card < SMALL_CARD : settings.face === "large";
    set(this.element, {
      "data-mode": view.mode,
      "data-large": isLarge,
      "data-won": view.victory.length > 0,
      "data-upright": UPRIGHT.matches,
    });
    style.setProperty("--card", `${layout.card}px`);
    style.setProperty("--top-height", `${layout.topHeight}px`);
    this.#spots(view, layout);
    this.#cards(view, settings);
    refill(
      this.#banner,
      view.victory,
      () =>
        view.victory.length
          ? [html("h2", {}, view.message.text), ...view.victory.map((line) => html("p", {}, line))]
          : [],
    );
    if (before && this.#isAnimated) this.#move(before, from, layout);
    this.dropped.clear();
  }

  /** Marks the card that is held and where it can go. @param {string[]} moves */
  offer(moves) {
    const pairs = moves.map(parts);
    for (const [card, element] of this.cards) {
      set(element, {
        "data-held": pairs.some(([moved]) => moved === card),
        "data-wanted": pairs.some(([, target]) => target === card),
      });
    }
    for (const [suit, element] of this.foundations) {
      set(element, { "data-wanted": pairs.some(([card, target]) => target === "F" && card[1] === suit) });
    }
    set(this.deck, { "data-wanted": moves.includes("R") });
  }

  /** @param {View} view @param {Layout} layout */
  #spots(view, layout) {
    put(this.deck, layout.deck);
    set(this.deck, { "data-spent": !view.has_redeal, "data-urged": view.moves.join() === "R" });
    for (const [suit, element] of this.foundations) {
      const top = view.foundations.find((card) => card[1] === suit), title = SUITS[suit];
      put(element, { ...layout.foundation(suit), z: 58 });
      set(element, {
        "aria-label": `${title[0].toUpperCase()}${title.slice(1)} foundation${
          top ? `, up to the ${rankName(top)}` : ""
        }`,
        "data-empty": !top,
      });
    }
    this.slots.forEach((slot, pile) => {
      const isEmpty = !view.piles[pile].length, isEditing = view.mode === "editor";
      put(slot, layout.slot(pile));
      set(slot, {
        "aria-label": isEditing ? `Add to pile ${pile + 1}` : "Empty",
        "aria-hidden": isEmpty || isEditing ? null : "true",
        "aria-current": view.filling === pile ? "true" : null,
        tabindex: isEditing ? 0 : -1,
        "data-empty": isEmpty,
      });
    });
  }

  /** @param {View} view @param {Settings} settings */
  #cards(view, settings) {
    const focused = /** @type {?HTMLElement} */ (document.activeElement),
      hadFocus = this.element.contains(focused);
    const pileInFocus = this.#groups.findIndex((group) => group.contains(focused));
    const movable = new Set(view.moves.map((move) => parts(move)[0])),
      rising = view.outlooks[""]?.rising ?? [];
    for (const [card, element] of this.cards) {
      const place = this.places.get(card), pile = view.piles.findIndex((cards) => cards.includes(card));
      if (!place) {
        element.remove();
        continue;
      }
      const isFree = view.piles[pile]?.at(-1) === card, mark = view.marks[card];
      const facts = [
        name(card),
        `pile ${pile + 1}`,
        isFree ? "free" : "covered",
        movable.has(card) && "can move",
        MARKS[mark],
      ];
      put(element, place);
      const { style } = /** @type {HTMLElement} */ (element.firstElementChild);
      if (!element.hasAttribute("data-dragged")) style.transform = place.scale ? shown(place, place) : "";
      set(element, {
        "aria-label": facts.filter(Boolean).join(", "),
        "aria-hidden": pile < 0 ? "true" : null,
        tabindex: isFree || movable.has(card) ? 0 : -1,
        "data-pile": pile < 0 ? null : pile,
        "data-mark": mark ?? null,
        "data-movable": movable.has(card),
        "data-dotted": movable.has(card) && settings.mark_movable,
        "data-rising": rising.includes(card),
        "data-last": parts(view.last)[0] === card && !view.victory.length,
        "data-buried": pile < 0 && !view.victory.length &&
          view.foundations.some((top) =>
            top[1] === card[1] && RANKS.indexOf(top[0]) > RANKS.indexOf(card[0]) + 1
          ),
      });
      if (pile < 0 && element.parentNode !== this.#home) this.#home.append(element);
    }
    // The order of the elements is the order in which they are read out.
    view.piles.forEach((cards, pile) =>
      cards.forEach((card, depth) => {
        const group = this.#groups[pile], element = /** @type {HTMLElement} */ (this.cards.get(card));
        if (group.children[depth + 1] !== element) {
          group.insertBefore(element, group.children[depth + 1] ?? null);
        }
      })
    );
    if (
      hadFocus && pileInFocus >= 0 &&
      (document.activeElement !== focused || !this.#groups[pileInFocus].contains(focused))
    ) {
      /** @type {HTMLElement} */ (this.#groups[pileInFocus].lastElementChild).focus({ preventScroll: true });
    }
  }

  /** @param {View} before @param {Map<string, Place>} from @param {Layout} layout */
  #move(before, from, layout) {
    const view = /** @type {View} */ (this.#view), isNew = view.serial !== before.serial;
    const trip = (
      /** @type {string} */ card,
    ) => /** @type {[HTMLElement, Place, Place]} */ ([
      this.cards.get(card),
      this.dropped.get(card) ?? from.get(card) ?? layout.deck,
      this.places.get(card),
    ]);
    const isNextMove = view.scene === before.scene &&
      (view.timeline?.at ?? 1) === (before.timeline?.at ?? 0) + 1;
    if (isNew && isNextMove && view.last === "R" && before.row.length === view.row.length) {
      return redeal(before.row.map(trip), layout, view.mode === "lesson");
    }
    [...this.places.keys()].forEach((card, index) => {
      const [element, start, end] = trip(card);
      if (!isNew && !this.dropped.has(card)) return;
      if (start.x === end.x && start.y === end.y) return halt(element);
      if (view.victory.length) slide(element, start, end, { duration: 700, delay: 14 * index });
      else slide(element, start, end, view.scene === before.scene ? {} : { duration: 300, delay: 4 * index });
    });
  }
}

/** @param {HTMLElement} element @param {Place} place */
function put({ style }, { x, y, height, z }) {
  style.translate = `${x}px ${y}px`;
  style.zIndex = String(z);
  style.setProperty("--showing", `${height}px`);
}
