/** The keyboard: the keys that the view names, a key for each pile, and arrows that move the focus. */

/** @import {Game} from "./main.js" */

const PILE_KEYS = "1234567890-=";
/** @type {Record<string, string>} */
const NAMES = { Escape: "Esc", ArrowLeft: "←", ArrowRight: "→", " ": "Space" };
/** @type {Record<string, string>} */
const SAME_AS = { z: "u", Backspace: "u" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Game} game */
export function listenToKeys(game) {
  let rank = "";

  /** In the editor a card is typed as its rank, then its suit. @param {string} key */
  function typeCard(key) {
    const before = rank;
    rank = /^[2-9tjqk]$/.test(key)
      ? key.toUpperCase()
      : key === "1" || (key === "0" && before === "T")
      ? "T"
      : "";
    if (rank) game.prompt(`${rank.replace("T", "10")} of which suit? Press c, d, h or s.`);
    else if (before && /^[cdhs]$/.test(key)) game.do(`card ${before}${key}`);
  }

  /** @param {number} across @param {number} down */
  function moveFocus(across, down) {
    const { table, view } = game,
      { card, pile } = /** @type {HTMLElement} */ (document.activeElement).dataset ?? {};
    const next = pile === undefined ? 0 : (Number(pile) + across + 12) % 12, cards = view.piles[next];
    const depth = card && !across ? cards.indexOf(card) + down : cards.length - 1;
    if (down < 0 && depth < 0) table.deck.focus();
    else (table.cards.get(cards[Math.min(depth, cards.length - 1)]) ?? table.slots[next]).focus();
  }

  /** @param {string} key @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function meaning(key, event) {
    const command = () => game.commandFor(key) ?? game.commandFor(SAME_AS[key]);
    if (game.dialogs.isOpen) return () => game.dialogs.press(event.key);
    if (game.view.mode === "editor" && /^[0-9tjqkcdhs]$/.test(key)) return () => typeCard(key);
    if (key === "Esc" && game.isPrompting) return () => game.putDown();
    if (key === "j") return () => game.outlook.turn();
    if (command() && !(key === "Enter" && game.hand.choices.length)) {
      return () => command() && game.do(command() ?? "");
    }
    if (event.key in ARROWS) return () => moveFocus(...ARROWS[event.key]);
    if (key.length === 1 && PILE_KEYS.includes(key)) return () => game.hand.pick(PILE_KEYS.indexOf(key));
  }

  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target), isChord = event.ctrlKey || event.metaKey;
    let key = NAMES[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (isChord && !"zy".includes(key) || event.altKey || target.closest("dialog[open]")) return;
    if (isChord && event.shiftKey) key = "y";
    if (target.matches("input") && /^(Arrow|Home|End|Page)/.test(event.key)) return;
    // A button in focus keeps its own keys, but for the coach's Enter while the focus is on the table.
    if (
      target.matches("button") &&
      (key === "Space" || (key === "Enter" && !game.table.element.contains(target)))
    ) return;
    const use = meaning(key, event);
    // The answer to an earlier key may yet give this one a meaning.
    if (use || (key === "Enter" && game.isBusy)) event.preventDefault();
    if (use || game.isBusy) game.inTurn(() => meaning(key, event)?.());
  });
}
