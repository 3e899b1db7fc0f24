/**
 * Animations. A card's button goes to its new place at once, and only its face travels there. So a player
 * never has to wait for a card to land before clicking on it.
 */

/** @import {Layout, Place} from "./layout.js" */

/** @typedef {{element: HTMLElement, from: Place, to: Place}} Trip */

const QUICK_THEN_SLOW = "cubic-bezier(.2, .7, .2, 1)";
/** This is added to a sliding card's `z`, so that it passes over all the cards that are at rest. */
const SLIDING_Z = 400;
/** The first few redeals are slow, so that a new player can see how one works. */
const SLOW_REDEALS = 3;
const SLOW_REDEAL_MS = 2000;
const QUICK_REDEAL_MS = 900;

let redealsShown = 0;

/** @param {HTMLElement} card */
export function faceOf(card) {
  return /** @type {HTMLElement} */ (card.firstElementChild);
}

/**
 * The CSS transform that shows a card's face at `place`, while its button is at `buttonPlace`.
 * @param {Place} place
 * @param {Place} buttonPlace
 */
export function transformFor({ x, y, turn = 0, scale = 1 }, buttonPlace) {
  return `translate(${x - buttonPlace.x}px, ${y - buttonPlace.y}px) rotate(${turn}rad) scale(${scale})`;
}

/** @param {HTMLElement} card */
export function stopMoving(card) {
  for (const animation of card.getAnimations({ subtree: true })) animation.cancel();
}

/**
 * @param {Trip} trip
 * @param {{duration: number, delay: number}} timing In milliseconds.
 */
export function slide({ element, from, to }, { duration, delay }) {
  stopMoving(element);
  const transform = [transformFor(from, to), transformFor(to, to)];
  faceOf(element).animate({ transform }, { duration, delay, easing: QUICK_THEN_SLOW, fill: "backwards" });
  holdZ(element, SLIDING_Z + to.z, duration + delay);
}

/**
 * Gathers the cards into one row, cuts that into fours, and lays the fours down as piles.
 * @param {Trip[]} trips A trip for each card, in the order of the row.
 * @param {Layout} layout
 * @param {{isLesson: boolean}} options
 */
export function animateRedeal(trips, layout, { isLesson }) {
  if (!isLesson) redealsShown += 1;
  const duration = isLesson || redealsShown <= SLOW_REDEALS ? SLOW_REDEAL_MS : QUICK_REDEAL_MS;
  for (const [index, { element, from, to }] of trips.entries()) {
    const inWholeRow = layout.inWholeRow(index);
    const inCutRow = layout.inCutRow(index);
    // An offset is a share of the whole time. The card rests twice: in the whole row, and in the cut one.
    const stops = [
      { offset: 0, place: from },
      { offset: 0.26, place: inWholeRow },
      { offset: 0.42, place: inWholeRow },
      { offset: 0.56, place: inCutRow },
      { offset: 0.74, place: inCutRow },
      { offset: 1, place: to },
    ];
    const keyframes = stops.map(({ offset, place }) => {
      return { offset, transform: transformFor(place, to), easing: "ease-in-out" };
    });
    stopMoving(element);
    faceOf(element).animate(keyframes, duration);
    // The cards overlap in the row's order until they are on their way down.
    holdZ(element, inWholeRow.z, duration * 0.8);
  }
}

/**
 * Gives a card another `z` for a time.
 * @param {HTMLElement} card
 * @param {number} z
 * @param {number} duration
 */
function holdZ(card, z, duration) {
  card.animate({ zIndex: [z, z] }, duration);
}
