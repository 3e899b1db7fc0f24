/** Shows the dialogs that the server describes. Menus and questions are made here, and pages in pages.js. */

import { button, byId, html, keyCap, replaceKeepingFocus } from "./dom.js";
import { redealPicture } from "./faces.js";
import { isShortcut, keyName } from "./keyboard.js";
import { helpPage, nextStepOf, positionPage, statisticsPage, textPage } from "./pages.js";
import { withDrawnCards, withNotationKept } from "./words.js";

/** @import {Game} from "./game.js" */
/** @import {Content} from "./pages.js" */
/** @import {Action, Choice, Dialog, Menu, Question, Row} from "./types.js" */

const LONGEST_ANSWER = 400;

export class Dialogs {
  #game;
  #element = /** @type {HTMLDialogElement} */ (byId("dialog"));
  /** @type {Dialog | undefined} */
  #dialog;
  /**
   * Whether a menu's row has been chosen and the response has yet to come. The menu stays on the screen until
   * then, so that nothing flickers if the row opens another dialog.
   */
  #isLeaving = false;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#closeOnBackdrop();
  }

  /**
   * The dialog's content covers all of it, so an event on the dialog itself is on its backdrop. A browser also
   * calls it a click there when text is selected and the mouse is let go outside, so the press must be there too.
   */
  #closeOnBackdrop() {
    let wasPressedOnBackdrop = false;
    this.#element.addEventListener("pointerdown", ({ target }) => {
      wasPressedOnBackdrop = target === this.#element;
    });
    this.#element.addEventListener("click", ({ target }) => {
      if (wasPressedOnBackdrop && target === this.#element) this.close();
    });
  }

  /** Whether a dialog is open and takes the keys. */
  get isOpen() {
    return this.#element.open && !this.#isLeaving;
  }

  /** @param {Dialog} dialog */
  show(dialog) {
    const shown = this.#dialog;
    const isSameMenu = this.isOpen && shown?.type === "Menu" && dialog.type === "Menu" &&
      shown.title === dialog.title;
    this.#dialog = dialog;
    this.#isLeaving = false;

    const { title, className, children } = this.#contentOf(dialog);
    const closeButton = button({ "aria-label": "Close" }, () => this.close(), "✕");
    const heading = html("div", { class: "heading" }, html("h2", { id: "dialog-title" }, title), closeButton);
    // Any dialog but a menu must itself be able to take the focus, so that the keys can scroll it.
    const body = html(
      "div",
      { class: `body ${className}`, tabindex: dialog.type === "Menu" ? null : 0 },
      ...children,
    );
    replaceKeepingFocus(this.#element, [heading, body]);
    // A menu that has only been refreshed keeps the focus on the row that the player has just changed.
    if (isSameMenu) return;
    this.#element.showModal();
    (this.#controls()[0] ?? body).focus();
  }

  close() {
    this.#isLeaving = false;
    this.#element.close();
    // The browser gives the focus back to the card that had it, but a new deal may have put that anywhere.
    const { table, view } = this.#game;
    if (table.pileInFocus() !== null && view.cursor !== null) table.focusOnPile(view.cursor);
  }

  /**
   * Answers a key that was pressed just before the dialog opened.
   * @param {string} key
   */
  async press(key) {
    const row = this.#rowWithKey(key);
    if (key === "Esc") this.close();
    else if (row) await this.#carryOut(row);
  }

  /**
   * @param {Dialog} dialog
   * @returns {Content}
   */
  #contentOf(dialog) {
    switch (dialog.type) {
      case "Menu":
        return {
          title: dialog.title,
          className: "menu",
          children: dialog.rows.map((row) => this.#row(row, dialog)),
        };
      case "Question":
        return { title: dialog.title, className: "question", children: [this.#questionForm(dialog)] };
      case "TextPage":
        return textPage(dialog);
      case "PositionPage":
        return positionPage(dialog);
      case "HelpPage":
        return helpPage(dialog);
      case "Charts":
        return statisticsPage(dialog, (step) => this.#choose(step));
    }
  }

  /** @returns {HTMLElement[]} */
  #controls() {
    return Array.from(this.#element.querySelectorAll(".body :is(button, select, textarea, input)"));
  }

  // Menus

  /**
   * @param {Row} row
   * @param {Menu} menu
   */
  #row(row, menu) {
    switch (row.type) {
      case "Action":
        return this.#actionRow(row);
      case "Choice":
        return this.#choiceRow(row, menu);
      case "Separator":
        return html("hr");
    }
  }

  /** @param {Action} row */
  #actionRow(row) {
    const text = html("span", {}, ...withNotationKept(row.label));
    if (row.detail) text.append(html("small", {}, ...withNotationKept(row.detail)));
    if (row.picture) text.append(redealPicture(row.picture));
    const element = button(
      { name: row.label, "aria-keyshortcuts": row.key || null },
      () => this.#choose(row),
      text,
    );
    if (row.key) element.append(keyCap(row.key));
    return element;
  }

  /**
   * @param {Choice} row
   * @param {Menu} menu
   */
  #choiceRow(row, menu) {
    if (row.is_switch) {
      const box = html("input", {
        name: row.label,
        type: "checkbox",
        role: "switch",
        checked: row.value === "on",
      });
      box.addEventListener("change", () => this.#change(row, box.checked ? "on" : "off", menu));
      return html("label", {}, row.label, box);
    }
    const values = Object.keys(row.options);
    // The present value may be one that is not on offer, such as "your own" rules.
    if (!values.includes(row.value)) values.unshift(row.value);
    // Each has a `value`, because a browser that translates the page changes its text.
    const options = values.map((value) => html("option", { value, selected: value === row.value }, value));
    const select = html("select", { name: row.label }, ...options);
    select.addEventListener("change", () => this.#change(row, select.value, menu));
    return html("label", {}, row.label, select);
  }

  /** @param {Action} row */
  #choose(row) {
    if (this.#isLeaving) return;
    this.#isLeaving = true;
    this.#game.inTurn(() => this.#carryOut(row));
  }

  /**
   * Gives a row's command, and then closes the menu unless another dialog has taken its place.
   * @param {Action} row
   */
  async #carryOut({ command }) {
    this.#isLeaving = true;
    const response = command ? await this.#game.do(command) : null;
    if (!response?.dialog) this.close();
  }

  /**
   * Gives a row another value, and then asks for its menu again, since other rows may have changed too.
   * @param {Choice} row
   * @param {string} value
   * @param {Menu} menu
   */
  #change(row, value, menu) {
    this.#game.inTurn(async () => {
      if (value in row.options) await this.#game.do(row.options[value]);
      const changedMenu = await this.#game.fetchDialog(menu.opened_by);
      // The player may have closed the menu while we waited, and then it must stay closed.
      if (changedMenu && this.isOpen) this.show(changedMenu);
    });
  }

  /** @param {string} key */
  #rowWithKey(key) {
    let rows = this.#dialog?.type === "Menu" ? this.#dialog.rows : [];
    if (this.#dialog?.type === "Charts") rows = [nextStepOf(this.#dialog.training)];
    return rows.filter((row) => row.type === "Action").find((row) => row.key === key);
  }

  /**
   * In a menu, ↑ and ↓ go from row to row, and a row's own key chooses it.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const key = keyName(event);
    if (!this.isOpen || key === null || isShortcut(event)) return;
    const target = /** @type {HTMLElement} */ (event.target);
    const row = this.#rowWithKey(key);
    const isUpOrDown = key === "↑" || key === "↓";
    if (row) {
      // The key that opened this menu may still be held down.
      if (!event.repeat) this.#choose(row);
    } else if (isUpOrDown && this.#dialog?.type === "Menu" && !target.matches("select")) {
      // A drop-down list keeps these keys for its own values. Elsewhere they go round the rows.
      const controls = this.#controls();
      const next = controls.indexOf(target) + (key === "↑" ? -1 : 1);
      controls.at(next % controls.length)?.focus();
    } else {
      return;
    }
    // The key has been used, so neither the browser nor the table should act on it.
    event.preventDefault();
    event.stopPropagation();
  }

  // Questions

  /**
   * If the answer is refused, the dialog stays open and shows the cause in place of the example.
   * @param {Question} question
   */
  #questionForm(question) {
    const game = this.#game;
    const note = html("p", { role: "status" }, ...withNotationKept(question.example));
    /** @type {(response: {is_refused: boolean}) => void} */
    const showOutcome = (response) => {
      if (response.is_refused) note.replaceChildren(...withDrawnCards(game.state.message.text));
      else this.close();
    };

    const attributes = {
      "aria-label": question.title,
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      translate: "no",
    };
    const entry = question.wants_position
      ? html("textarea", { ...attributes, rows: 7 })
      : html("input", { ...attributes, maxlength: LONGEST_ANSWER });
    const form = html("form", {}, entry, note);
    if (question.wants_position) {
      form.append(fileChooser(async (file) => showOutcome(await game.bring(file))));
    }
    form.append(html("button", { class: "primary" }, "OK"));

    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (question.wants_position) showOutcome(await game.bring(new Blob([entry.value])));
      else showOutcome(await game.answer(question.answered_by, entry.value));
    });
    return form;
  }
}

/** @param {(file: File) => unknown} onChosen */
function fileChooser(onChosen) {
  const input = html("input", { type: "file" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) onChosen(file);
  });
  return html(
    "label",
    { class: "file" },
    "Or choose a file. PySolFC’s saves will do.",
    html("span", { class: "for-mouse" }, " You can also drop one anywhere."),
    input,
  );
}
