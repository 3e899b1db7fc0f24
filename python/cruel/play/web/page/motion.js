/** Only a card's face travels. Its button is in its new place at once, so no press has to wait. */

/** @import {Layout, Place} from "./layout.js" */

const EASE = "cubic-bezier(.2, .7, .2, 1)";
let redeals = 0;

/** The transform that shows at `place` a face whose button is at `home`. @param {Place} place @param {Place} home */
export const shown = (place, home) =>
  `translate(${place.x - home.x}px, ${place.y - home.y}px) rotate(${place.turn ?? 0}rad) scale(${
    place.scale ?? 1
  })`;

/** @param {HTMLElement} card */
export function halt(card) {
  for (const animation of card.getAnimations({ subtree: true })) animation.cancel();
}

/** @param {HTMLElement} card @param {Place} from @param {Place} to */
export function slide(card, from, to, { duration = 200, delay = 0 } = {}) {
  halt(card);
  const transform = [shown(from, to), shown(to, to)];
  card.firstElementChild?.animate({ transform }, { duration, delay, easing: EASE, fill: "backwards" });
  card.animate({ zIndex: [400 + to.z, 400 + to.z] }, duration + delay);
}

/**
 * Gathers the cards into one row, cuts it into fours, and lays those down. It is slow until it has been seen a few times.
 * @param {[HTMLElement, Place, Place][]} row Each card, with where it was and where it will be.
 * @param {Layout} layout @param {boolean} isLesson
 */
export function redeal(row, layout, isLesson) {
  const duration = isLesson || ++redeals <= 3 ? 2000 : 900;
  row.forEach(([card, from, to], index) => {
    const [whole, cut] = [false, true].map((isCut) => layout.inRow(index, isCut));
    const stops =
      /** @type {[number, Place][]} */ ([[0, from], [0.26, whole], [0.42, whole], [0.56, cut], [0.74, cut], [
        1,
        to,
      ]]);
    halt(card);
    card.firstElementChild?.animate(
      stops.map(([offset, place]) => ({ offset, transform: shown(place, to), easing: "ease-in-out" })),
      duration,
    );
    card.animate({ zIndex: [whole.z, whole.z] }, duration * 0.8);
  });
}
