/**
 * Keyboards differ, and this file names their keys as the game does. A pile's key goes by its position in the
 * row of digits. A letter goes by what it types, unless the keyboard's letters are not Latin.
 */

import { keyCap, set } from "./dom.js";

/** The game's name for each pile's key. It is what a US keyboard types there. */
export const PILE_KEYS = [..."1234567890-="];
/** The browser's name for the position of each of those keys. */
const PILE_CODES = [..."1234567890"].map((digit) => `Digit${digit}`).concat("Minus", "Equal");

/**
 * The game's name for each key that is not a character, by the browser's name.
 * @type {Record<string, string>}
 */
const KEY_NAMES = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Enter: "Enter",
  Escape: "Esc",
  Backspace: "Backspace",
  Home: "Home",
  End: "End",
  " ": "Space",
};

/**
 * The game's name for a key, or null if the key is the browser's own.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  if (isShortcut(event)) return event.altKey ? null : undoOrRedoKey(event);
  // Many keyboards have these two signs on a pile's key, with Shift or AltGr. The game has other uses for them.
  if (event.key === "#" || event.key === "?") return event.key;
  if (PILE_CODES.includes(event.code)) return PILE_KEYS[PILE_CODES.indexOf(event.code)];
  return KEY_NAMES[event.key] ?? character(event);
}

/**
 * Whether Ctrl, Alt or Command is held. AltGr only types a character, though it may be reported as Ctrl and Alt.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/**
 * The game's keys for the usual shortcuts Ctrl-Z, Ctrl-Shift-Z and Ctrl-Y.
 * @param {KeyboardEvent} event
 */
function undoOrRedoKey(event) {
  if (character(event) === "z") return event.shiftKey ? "y" : "u";
  return character(event) === "y" ? "y" : null;
}

/**
 * What a key types, in lower case so that Caps Lock changes nothing. In place of a letter that is not Latin,
 * such as "г", it gives the letter that a US keyboard has there.
 * @param {KeyboardEvent} event
 */
function character({ key, code }) {
  const isOtherScript = /^[^\p{Script=Latin}\p{Script=Common}]/u.test(key);
  if (isOtherScript && code.startsWith("Key")) return code.slice("Key".length).toLowerCase();
  if (key.length !== 1) return null;
  // On a German keyboard, pile 12's key puts an accent on the next letter. This takes it off again.
  const [unaccented] = key.normalize("NFD");
  return (code.startsWith("Key") ? unaccented : key).toLowerCase();
}

/**
 * A key's name for `aria-keyshortcuts`. That is the browser's name, except that " " is called "Space".
 * @param {string} key
 */
export function shortcutName(key) {
  if (key === "Space") return key;
  return Object.keys(KEY_NAMES).find((browserName) => KEY_NAMES[browserName] === key) ?? key;
}

/**
 * Draws a pile's key. The two keys after the digits have other signs on other keyboards, so the browser is
 * asked for them. Only some browsers tell, and with the others the US sign stays.
 * @param {number} pile
 */
export function pileKeyCap(pile) {
  const cap = keyCap(PILE_KEYS[pile]);
  const code = PILE_CODES[pile];
  if (code.startsWith("Digit")) return cap;
  /** @type {Navigator & {keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */
  const { keyboard } = navigator;
  keyboard?.getLayoutMap().then((signs) => cap.replaceChildren(signs.get(code) ?? PILE_KEYS[pile]));
  return cap;
}

/**
 * Gives the page `data-has-keyboard`, without which page.css hides all mention of keys. A device with a mouse
 * is taken to have a keyboard. A phone or a tablet has one once a key is pressed outside a text field.
 */
export function watchForKeyboard() {
  set(document.documentElement, { "data-has-keyboard": matchMedia("(hover: hover)").matches });
  addEventListener("keydown", ({ target }) => {
    const isInField = target instanceof Element && target.matches("input, textarea");
    if (!isInField) set(document.documentElement, { "data-has-keyboard": true });
  }, { capture: true });
}
