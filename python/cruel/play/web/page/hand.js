/** Turns clicks, taps and drags into commands. It knows only the moves that the view lists. */

import { set } from "./dom.js";
import { halt } from "./motion.js";
import { parts, RANKS, spoken } from "./words.js";

/** @import {Game} from "./main.js" */
/** @import {Table} from "./table.js" */

const DRAG_PIXELS = 4, DOUBLE_MS = 350, DOUBLE_PIXELS = 6, LOOK_MS = 500;

export class Hand {
  /** The moves of the card that waits for a choice. @type {string[]} */ choices = [];
  /** @type {{x: number, y: number, time: number, card: string, run: string[], isDrag: boolean} | undefined} */ #press;
  #lastPlay = { x: NaN, y: 0, time: 0 };
  #skipsClick = false;

  /** @param {Game} game @param {Table} table */
  constructor(game, table) {
    this.game = game;
    this.table = table;
    const { element } = table;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    // The focus is for those who play by keys.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {?HTMLElement} */ (document.activeElement)?.blur();
    });
    // Or else a quick drag counts as a fling, and the browser swallows the next tap.
    element.addEventListener("touchmove", (event) => this.#press?.isDrag && event.preventDefault(), {
      passive: false,
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#up(event));
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("contextmenu", (event) => this.#press && event.preventDefault());
    for (const kind of ["pointerover", "focusin"]) {
      element.addEventListener(kind, (event) => this.#consider(event));
    }
    element.addEventListener("pointerleave", () => this.#press || game.lookAhead(this.choices[0]));
  }

  /** @param {string} card */
  movesOf(card) {
    return this.game.view.moves.filter((move) => parts(move)[0] === card);
  }

  /** @param {string[]} choices */
  hold(choices) {
    this.choices = choices;
    if (this.#press?.isDrag) return;
    const { offer } = this.game.view;
    this.table.offer(choices.length || !offer ? choices : [offer]);
    this.game.lookAhead(choices[0] ?? offer);
  }

  /** A click on a card, or the key of its pile. True if it played one. @param {number} pile @param {string} [card] */
  pick(pile, card) {
    const { view } = this.game, cards = view.piles[pile];
    if (view.mode === "editor") {
      return void this.game.do(card && pile === view.filling ? `take ${card}` : `pile ${pile + 1}`);
    }
    if (!["game", "lesson", "puzzle"].includes(view.mode) || view.victory.length) return;
    const own = view.moves.filter((move) => cards.includes(parts(move)[0]));
    const named = card ? this.movesOf(card) : [];
    const moves = named.length || (card && card !== cards.at(-1)) ? named : own;
    const chosen = this.choices.find((move) => parts(move)[1] === cards.at(-1)) ??
      (this.choices.length && this.choices.join() === moves.join() ? moves[0] : undefined);
    if (chosen || moves.length === 1) return this.game.do(`play ${chosen ?? moves[0]}`), true;
    this.hold(moves);
    if (moves.length) this.game.prompt(`Choose where it goes: ${moves.map(spoken).join(", or ")}.`);
    else if (cards.length) this.game.do(`card ${card ?? cards.at(-1)}`);
    else this.game.prompt("An empty pile takes no card, and stays empty until a redeal.");
  }

  /** With no card in hand, it points out the one that the foundation wants. @param {string} suit */
  home(suit) {
    const [held] = parts(this.choices[0]);
    if (held) return this.game.do(`play ${held}-F`), true;
    const wanted = [...RANKS].map((letter) => letter + suit).find((card) =>
      this.game.view.piles.flat().includes(card)
    );
    if (!wanted || this.game.view.mode === "editor") return;
    this.table.offer([`${wanted}-F`]);
    this.game.prompt(
      `That foundation wants the ${wanted}, in pile ${
        this.game.view.piles.findIndex((pile) => pile.includes(wanted)) + 1
      }.`,
    );
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { clientX: x, clientY: y, timeStamp: time, detail: count } = event, spot = spotOf(event.target);
    const isSkipped = this.#skipsClick && count > 0;
    this.#skipsClick = false;
    if (isSkipped) return;
    this.game.inTurn(() => {
      // Not every browser counts a finger's taps.
      const last = this.#lastPlay, isQuick = count > 1 || (count > 0 && time - last.time < DOUBLE_MS);
      // Under some rules two redeals in a row are meant.
      const isMeant = spot === this.table.deck && count < 2 && this.game.message.tone !== "alert";
      if (isQuick && !isMeant && Math.hypot(x - last.x, y - last.y) < DOUBLE_PIXELS) return;
      const { card, pile, home } = spot?.dataset ?? {},
        redeal = spot === this.table.deck && this.game.commandFor("r");
      const hasPlayed = redeal
        ? (this.game.do(redeal), true)
        : home
        ? this.home(home)
        : pile
        ? this.pick(Number(pile), card)
        : this.game.putDown();
      this.#lastPlay = { x: hasPlayed ? x : NaN, y, time };
    });
  }

  /** @param {Event} event */
  #consider(event) {
    if (this.#press?.isDrag) return;
    const { card, home } = spotOf(event.target)?.dataset ?? {};
    const aimed = this.choices.find((move) => parts(move)[1] === (home ? "F" : card));
    this.game.lookAhead(aimed ?? this.choices[0] ?? (card && this.movesOf(card)[0]) ?? this.game.view.offer);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { card, pile } = spotOf(event.target)?.dataset ?? {};
    this.#skipsClick = false;
    if (!card || !pile || event.button || !event.isPrimary || !this.game.view.moves.length) return;
    const cards = this.game.view.piles[Number(pile)];
    const run = card === cards.at(-1) || this.movesOf(card).length ? cards.slice(cards.indexOf(card)) : [];
    this.#press = { x: event.clientX, y: event.clientY, time: event.timeStamp, card, run, isDrag: false };
    for (const element of this.#elements(run.length ? run : [card])) set(element, { "data-pressed": true });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const press = this.#press;
    if (!press?.run.length || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.isDrag && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    if (!press.isDrag) this.table.offer(this.movesOf(press.card));
    for (const element of this.#elements(press.run)) {
      if (!press.isDrag) halt(element);
      set(element, { "data-dragged": true });
      /** @type {HTMLElement} */ (element.firstElementChild).style.transform = `translate(${dx}px, ${dy}px)`;
    }
    press.isDrag = true;
    this.game.lookAhead(this.#landing(press.card, dx, dy, event) ?? this.movesOf(press.card)[0]);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    this.#press = undefined;
    for (const element of this.#elements([press.card, ...press.run])) {
      set(element, { "data-pressed": false, "data-dragged": false });
    }
    // With the preview open, a finger that rests on a card only looks at what its move would shift.
    this.#skipsClick = event.pointerType === "touch" && this.game.view.shows_preview &&
      event.timeStamp - press.time > LOOK_MS;
    if (!press.isDrag) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    const move = event.type === "pointerup" ? this.#landing(press.card, dx, dy, event) : undefined;
    for (const card of press.run) {
      const place = this.table.places.get(card);
      if (place) this.table.dropped.set(card, { ...place, x: place.x + dx, y: place.y + dy });
    }
    // A hand that only trembled has clicked.
    this.#skipsClick ||= Boolean(move) || Math.hypot(dx, dy) > 3 * DRAG_PIXELS;
    if (move) this.game.inTurn(() => this.game.do(`play ${move}`).then(() => this.game.redraw()));
    else this.game.redraw();
  }

  /**
   * The move that a drop would ask for: a legal one that the card overlaps, or else whatever is under the pointer.
   * @param {string} card @param {number} dx @param {number} dy @param {PointerEvent} event
   */
  #landing(card, dx, dy, event) {
    const own = this.#elements([card])[0].getBoundingClientRect(), { piles } = this.game.view;
    const distance = (/** @type {string} */ move) => {
      const target = parts(move)[1];
      const box = (target === "F" ? this.table.foundations.get(card[1]) : this.table.cards.get(target))
        ?.getBoundingClientRect();
      return box ? Math.hypot(own.left + dx - box.left, (own.top + dy - box.top) / 1.5) : Infinity;
    };
    const [nearest] = this.movesOf(card).sort((one, other) => distance(one) - distance(other));
    const { pile, home } = spotOf(document.elementFromPoint(event.clientX, event.clientY))?.dataset ?? {};
    const cards = pile ? piles[Number(pile)] : [];
    const under = home
      ? `${card}-F`
      : cards.length && !cards.includes(card)
      ? `${card}-${cards.at(-1)}`
      : undefined;
    if (under && this.game.view.moves.includes(under)) return under;
    return nearest && distance(nearest) < Math.min(own.width * 0.9, Math.hypot(dx, dy)) ? nearest : under;
  }

  /** @param {string[]} cards */
  #elements(cards) {
    return cards.map((card) => /** @type {HTMLElement} */ (this.table.cards.get(card)));
  }
}

/** @param {?EventTarget} target */
const spotOf = (target) => target instanceof Element ? target.closest("button") : null;
