/** The preview: what a redeal would give, as piles or as the row that it cuts, now or after a move. */

import { byId, html, refill, set } from "./dom.js";
import { mini } from "./faces.js";
import { aloud, spoken, written } from "./words.js";

/** @import {Table} from "./table.js" */
/** @import {View} from "./types.js" */

export class OutlookPanel {
  /** @type {Map<string, HTMLElement>} */ #minis = new Map();
  /** @type {View | undefined} */ #view;
  #move = "";
  #isRow = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    byId("outlook-form").addEventListener("click", () => this.turn());
  }

  /** It takes its room before the table is laid out. @param {View} view */
  open(view) {
    this.#view = view;
    byId("outlook").hidden = !view.shows_preview;
  }

  turn() {
    this.#isRow = !this.#isRow;
    this.show(this.#move);
  }

  /** @param {?string} [move] */
  show(move) {
    const view = this.#view, area = byId("minis");
    if (!view?.shows_preview) return;
    this.#move = move && move in view.outlooks ? move : "";
    const outlook = view.outlooks[this.#move],
      now = view.outlooks[""],
      piles = outlook?.piles.filter((pile) => pile.length) ?? [];
    const isSame = !this.#move &&
      String(outlook?.piles.map(String).join("/")) === view.piles.map(String).join("/");
    const lead = this.#move ? `After ${spoken(this.#move)}, a redeal` : "A redeal now";
    const caption = !outlook
      ? "There are no more redeals."
      : isSame
      ? "A redeal would change nothing."
      : `${lead} ${this.#isRow ? "cuts this row" : "gives"}:`;
    refill(byId("outlook-caption"), caption, () => written(caption));
    refill(
      byId("outlook-form"),
      this.#isRow,
      () => [this.#isRow ? "Show as piles" : "Show the row", html("kbd", { "aria-hidden": "true" }, "j")],
    );
    set(area, {
      "data-row": this.#isRow,
      "aria-label": aloud(piles.map((pile, index) => `Pile ${index + 1}: ${pile.join(", ")}.`).join(" ")) ||
        caption,
    });
    const width = parseFloat(this.table.element.style.getPropertyValue("--card")),
      columns = this.table.layout?.columns ?? 12;
    const line = area.clientHeight / (12 / columns), strip = (line - 4) / 4;
    area.style.setProperty("--strip", `${strip}px`);
    area.style.setProperty("--card", `${width}px`);
    for (const [card, element] of this.#minis) element.hidden = !outlook?.row.includes(card);
    outlook?.row.forEach((card, index) => {
      const pile = Math.floor(index / 4), depth = piles[pile].indexOf(card), element = this.#mini(card);
      const x = (this.table.layout?.slot(pile).x ?? 0) + (this.#isRow ? (index % 4) * width / 4 : 0);
      const y = Math.floor(pile / columns) * line +
        (this.#isRow ? strip * (card === piles[pile].at(-1) ? 0.5 : 1) : depth * strip);
      element.style.translate = `${x}px ${y}px`;
      set(element, {
        "data-free": card === piles[pile].at(-1),
        "data-rising": outlook.rising.includes(card),
        "data-dotted": outlook.movable.includes(card),
        "data-shifted": now.row.indexOf(card) !== index,
      });
    });
  }

  /** @param {string} card */
  #mini(card) {
    const element = this.#minis.get(card) ?? byId("minis").appendChild(mini(card));
    this.#minis.set(card, element);
    return element;
  }
}
