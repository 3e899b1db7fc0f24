/**
 * What the keys do. The game's core decides what a key means, as it does for the terminal, so keys are passed on.
 * The page keeps only those in `PAGE_KEYS`, which do not concern the game.
 */

import { byId } from "./dom.js";
import { keyName } from "./keyboard.js";

/** @import {Game} from "./game.js" */

const SLIDING_KEYS = ["←", "→", "↑", "↓", "Home", "End"];
/** Only these keys repeat when they are held. Any other would play card after card, or override a warning. */
const REPEATING_KEYS = ["←", "→", "u", "z", "y", "Backspace"];

/** The page's own keys, for the help. */
export const PAGE_KEYS = [
  { keys: "Shift ↑ ↓", help: "go through the cards of the chosen pile" },
];

/** @param {Game} game */
export function listenToKeys(game) {
  addEventListener("keydown", (event) => {
    const key = keyName(event);
    if (key === null || game.dialogs.isOpen || isForFocusedControl(game, event, key)) return;
    event.preventDefault();
    if (event.repeat && !REPEATING_KEYS.includes(key)) return;
    game.inTurn(() => press(game, key, event.shiftKey));
  });
}

/**
 * Whether the control that has the focus should get a key, as it would on any page.
 * @param {Game} game
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isForFocusedControl(game, { target }, key) {
  if (target === byId("timeline")) return SLIDING_KEYS.includes(key);
  if (!(target instanceof HTMLButtonElement) || (key !== "Enter" && key !== "Space")) return false;
  if (!game.table.element.contains(target)) return true;
  // In the editor, Enter plays the position, so only Space presses a card or a pile.
  if (game.view.editor) return key === "Space";
  // The game's cursor knows only the piles and the deck. On a foundation or a covered card, the browser
  // turns Enter or Space into a click.
  return target.matches(".foundation, [data-covered]");
}

/**
 * @param {Game} game
 * @param {string} key
 * @param {boolean} withShift
 */
async function press(game, key, withShift) {
  if (game.dialogs.isOpen) {
    // An earlier key has opened a dialog since this one was pressed.
    await game.dialogs.press(key);
  } else if (withShift && (key === "↑" || key === "↓")) {
    game.table.moveFocusInPile(key === "↑" ? -1 : 1);
  } else {
    await sendKey(game, key);
  }
}

/**
 * Sends a key to the server. If that moves the game's cursor, the focus follows it.
 * @param {Game} game
 * @param {string} key
 */
async function sendKey(game, key) {
  const focus = game.table.pileInFocus();
  const cursorBefore = focus ?? game.view.cursor;
  await game.doGesture({ type: "Key", name: key, focus });
  const { cursor } = game.view;
  if (cursor !== null && cursor !== cursorBefore && !game.dialogs.isOpen) game.table.focusOnPile(cursor);
}
