/** Starts the page. It holds no rules: it draws what the server sends, and sends back what is done. */

import { byId, set } from "./dom.js";
import { allowRestingThumb } from "./fingers.js";
import { Game } from "./game.js";
import { watchForKeyboard } from "./keyboard.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { Pointer } from "./pointer.js";

/** @import {State} from "./types.js" */

byId("not-started").remove();
const notice = byId("notice");
const link = new Link(showState, showTrouble);
watchForKeyboard();
allowRestingThumb();

/**
 * It is made when the first state arrives.
 * @type {Game | undefined}
 */
let game;

/** @param {State} state */
function showState(state) {
  game ??= startGame(state);
  if (state.notices.length > 0) notice.replaceChildren(state.notices.join(" "));
  game.show(state);
}

/** @param {string} trouble */
function showTrouble(trouble) {
  notice.replaceChildren(trouble);
  set(document.body, { "data-cut-off": trouble !== "" });
  // This puts back any card that was dropped and whose move never reached the server.
  if (trouble) game?.redraw();
}

/** @param {State} state */
function startGame(state) {
  const game = new Game(link, state);
  new Pointer(game).listen();
  listenToKeys(game);
  new ResizeObserver(() => game.redraw()).observe(game.table.element);
  // A browser refuses a drop unless the drag over the page is claimed first.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => bringPosition(game, event, event.dataTransfer));
  addEventListener("paste", (event) => bringPosition(game, event, event.clipboardData));
  return game;
}

/**
 * Gives the game a file or text that was dropped or pasted. Text is left to a field that it was aimed at.
 * @param {Game} game
 * @param {Event} event
 * @param {?DataTransfer} data
 */
function bringPosition(game, event, data) {
  const file = data?.files[0];
  const text = data?.getData("text/plain") ?? "";
  const isInField = event.target instanceof Element && event.target.matches("input, textarea");
  if (!file && (text === "" || isInField)) return;
  event.preventDefault();
  game.dialogs.close();
  game.bring(file ?? new Blob([text]));
}

// A click dismisses a notice, unless it says that the link is cut. That one stays until the link is mended.
notice.addEventListener("click", () => {
  if (!document.body.hasAttribute("data-cut-off")) notice.replaceChildren();
});
