/** Menus, questions and pages, as the server describes them. */

import { button, byId, html, refill } from "./dom.js";
import { redealPicture } from "./faces.js";
import { record } from "./statistics.js";
import { aloud, written } from "./words.js";

/** @import {Game} from "./main.js" */
/** @import {Action, Choice, Dialog, Picture} from "./types.js" */

const KEYS = {
  "1 … 9 0 - =": "Play from that pile",
  "← → ↑ ↓ Space": "Go to a card, and play it",
  "r p j": "Redeal; preview; the preview as a row",
  "u y a f": "Undo, redo, restart, finish",
  "h w x": "Hint; still winnable?; why not?",
  "b e s": "Rewind, review, solution",
  "n l i g": "New deal, learn, bring a position, games",
  "m o t c": "Menu, options, statistics, colours",
};

/** @param {Picture} picture */
const drawn = (picture) =>
  redealPicture(
    picture,
    aloud(picture.map((piles) => piles.map((pile) => pile.join(", ")).join("; ")).join(" becomes ")),
  );

export class Dialogs {
  #element = /** @type {HTMLDialogElement} */ (byId("dialog"));
  /** @type {(Action | Choice | null)[]} */ #rows = [];
  #name = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.#element.addEventListener("click", ({ target }) => target === this.#element && this.close());
    this.#element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {string} name */
  async open(name) {
    const { dialog } = await this.game.ask("open", name);
    if (!dialog) return;
    const isAnother = name !== this.#name || !this.#element.open;
    [this.#name, this.#rows] = [name, dialog.kind === "menu" ? dialog.rows : []];
    const heading = html(
      "div",
      { class: "heading" },
      html("h2", { id: "dialog-title" }, dialog.title),
      button({ "aria-label": "Close" }, () => this.close(), "✕"),
    );
    const body = html(
      "div",
      { class: `body ${dialog.kind}`, tabindex: dialog.kind === "menu" ? null : 0 },
      ...this.#content(dialog),
    );
    refill(this.#element, [dialog, isAnother && performance.now()], () => [heading, body]);
    if (!isAnother) return;
    this.#element.showModal();
    /** @type {HTMLElement} */ (body.querySelector("button, select, textarea, input") ?? body).focus();
  }

  get isOpen() {
    return this.#element.open;
  }

  /** Uses the row that has this key, if there is one. @param {string} key */
  press(key) {
    const row = this.#rows.find((row) => row && "key" in row && row.key === key);
    if (key === "Escape") this.close();
    else if (row && "key" in row) this.#use(row.command);
    return Boolean(row);
  }

  close() {
    this.#element.close();
  }

  /** @param {Dialog} dialog @returns {Node[]} */
  #content(dialog) {
    if (dialog.kind === "menu") {
      return dialog.rows.map((row) =>
        !row ? html("hr") : "commands" in row ? this.#choice(row) : this.#action(row)
      );
    }
    if (dialog.kind === "question") return [this.#question(dialog.title, dialog.example, dialog.command)];
    const lines = dialog.lines.map((line) => html("p", {}, line));
    if (dialog.kind === "statistics") {
      return [
        ...dialog.sets.map(record),
        ...dialog.sets.length ? [] : [html("p", {}, "No games played yet.")],
        ...lines,
      ];
    }
    if (dialog.kind === "help") {
      const keys = Object.entries(KEYS).flatMap((
        [names, use],
      ) => [html("dt", {}, ...names.split(" ").map((key) => html("kbd", {}, key))), html("dd", {}, use)]);
      const hands =
        "Click, tap or drag a card, and click the deck to redeal. With the preview open, point at a card, or rest a finger on it, to see what its move would shift.";
      return [
        html("p", {}, dialog.lines.join(" ")),
        drawn(dialog.picture),
        html("p", {}, hands),
        html("dl", { class: "keys" }, ...keys),
      ];
    }
    const text = html(
      "textarea",
      { readonly: true, rows: 6, "aria-label": dialog.title },
      dialog.lines.join("\n"),
    );
    const copy = button({ class: "primary" }, () => {
      text.select();
      // The newer clipboard is closed to a page that a phone has reached without encryption.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it with your keys";
    }, "Copy");
    return [text, copy];
  }

  /** @param {Action} row */
  #action({ label, command, key, detail, picture }) {
    const more = [...detail ? [html("small", {}, detail)] : [], ...picture ? [drawn(picture)] : []];
    const hint = key ? [html("kbd", { "aria-hidden": "true" }, key)] : [];
    return button(
      { name: command, "aria-keyshortcuts": key || null },
      () => this.#use(command),
      html("span", {}, label, ...more),
      ...hint,
    );
  }

  /** @param {Choice} row */
  #choice({ label, commands, value }) {
    const values = value in commands ? Object.keys(commands) : [value, ...Object.keys(commands)];
    const isSwitch = values.join() === "on,off";
    const control = isSwitch
      ? html("input", { name: label, type: "checkbox", role: "switch", checked: value === "on" })
      : html(
        "select",
        { name: label },
        ...values.map((one) => html("option", { selected: one === value }, one)),
      );
    control.addEventListener("change", async () => {
      const chosen = control instanceof HTMLInputElement ? (control.checked ? "on" : "off") : control.value;
      if (chosen in commands) await this.game.do(commands[chosen]);
      if (this.#element.open) this.open(this.#name);
    });
    return html("label", {}, label, control);
  }

  /** It stays open, with the cause, while the answer is refused. @param {string} title @param {string} example @param {string} command */
  #question(title, example, command) {
    const isPosition = command === "paste", note = html("p", { role: "status" }, example);
    const attributes = {
      "aria-label": title,
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
    };
    const entry = isPosition
      ? html("textarea", { ...attributes, rows: 7 })
      : html("input", { ...attributes, maxlength: 400 });
    const settle = (/** @type {boolean} */ isDone) =>
      isDone ? this.close() : note.replaceChildren(...written(this.game.message.text));
    const file = html("input", { type: "file" });
    file.addEventListener(
      "change",
      async () => file.files?.length && settle(await this.game.bring(file.files[0])),
    );
    const chooser = isPosition
      ? [
        html(
          "label",
          { class: "file" },
          "Or choose a file, or drop one anywhere. PySolFC’s saves will do.",
          file,
        ),
      ]
      : [];
    const form = html("form", {}, entry, note, ...chooser, html("button", { class: "primary" }, "OK"));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      settle(
        await (isPosition
          ? this.game.bring(new Blob([entry.value]))
          : this.game.do(`${command} ${entry.value}`)),
      );
    });
    return form;
  }

  /** @param {string} command */
  #use(command) {
    if (!command.startsWith("open ")) this.close();
    this.game.do(command);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.#rows.length || event.ctrlKey || event.metaKey || event.altKey) return;
    const controls =
      /** @type {HTMLElement[]} */ ([...this.#element.querySelectorAll(".body :is(button, select, input)")]);
    const target = /** @type {HTMLElement} */ (event.target);
    const step = target.matches("select") ? 0 : ["ArrowUp", "", "ArrowDown"].indexOf(event.key) - 1;
    if (Math.abs(step) === 1) controls.at((controls.indexOf(target) + step) % controls.length)?.focus();
    else if (!this.press(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
