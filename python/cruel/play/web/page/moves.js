/** Questions about the moves that the server has listed in a view. */

/** @import {Card, Move, Spot, View} from "./types.js" */

/** @param {Move} move */
export function isRedeal(move) {
  return move.card === null;
}

/**
 * @param {View} view
 * @param {Card} card
 */
export function movesOf(view, card) {
  return view.moves.filter((move) => move.card === card);
}

/**
 * Whether a move puts its card on this pile or foundation.
 * @param {View} view
 * @param {Move} move
 * @param {Spot} spot
 */
export function goesTo(view, move, spot) {
  if (move.target === null) return spot.type === "OnFoundation";
  return spot.type === "OnPile" && view.piles[spot.pile].includes(move.target);
}

/**
 * The move that a player who points at a spot seems to have in mind, if there is one.
 * @param {View} view
 * @param {Spot} spot
 */
export function moveAt(view, spot) {
  if (spot.type === "OnDeck") return view.moves.find(isRedeal);
  if (view.held_moves.length > 0) return view.held_moves.find((move) => goesTo(view, move, spot));
  if (spot.type !== "OnPile" || !spot.card) return undefined;
  const [ownMove] = movesOf(view, spot.card);
  const pile = view.piles[spot.pile];
  if (ownMove || spot.card !== pile.at(-1)) return ownMove;
  // A free card that cannot move alone stands for the run that it ends, as it does when it is clicked.
  return view.moves.find(({ card }) => card !== null && pile.includes(card));
}
