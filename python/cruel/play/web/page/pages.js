/** The dialogs that are only read: the help, the statistics, a position to copy, and plain text. */

import { button, html, keyCap, printedKey } from "./dom.js";
import { redealPicture } from "./faces.js";
import { PAGE_KEYS } from "./keys.js";
import { recordSection } from "./statistics.js";
import { capitalised, withNotationKept } from "./words.js";

/** @import {Action, Charts, HelpPage, KeyHelp, PositionPage, TextPage, TrainingReport} from "./types.js" */

/**
 * What a dialog holds.
 * @typedef {{title: string, className: string, children: Node[]}} Content
 */

const POINTER_HELP =
  "Click or drag a card to play it, and click the deck to redeal. With the preview open, point at a card " +
  "or at the deck to look ahead.";
const TOUCH_HELP = "Tap or drag a card to play it, and tap the deck to redeal. With the preview open, " +
  "hold a finger on a card or on the deck to look ahead.";

/**
 * @param {TextPage} page
 * @returns {Content}
 */
export function textPage({ title, lines }) {
  return { title, className: "text", children: lines.map(paragraph) };
}

/**
 * @param {HelpPage} page
 * @returns {Content}
 */
export function helpPage(page) {
  const keys = [...page.table_keys, ...PAGE_KEYS, ...page.command_keys];
  const children = [
    paragraph(page.rules_lines.join(" ")),
    redealPicture(page.picture),
    html("p", { class: "for-mouse" }, POINTER_HELP),
    html("p", { class: "for-touch" }, TOUCH_HELP),
    html("dl", { class: "keys for-keyboard" }, ...keys.flatMap(keyEntry)),
  ];
  return { title: "How to play", className: "help", children };
}

/**
 * @param {Charts} charts
 * @param {(step: Action) => void} takeStep
 * @returns {Content}
 */
export function statisticsPage({ records, daily, training }, takeStep) {
  const step = nextStepOf(training);
  const stepButton = button(
    { class: "primary" },
    () => takeStep(step),
    `Next step: ${step.label}`,
    keyCap(step.key),
  );
  const children = [
    stepButton,
    ...[training.comparison, training.habits_heading].filter((line) => line !== "").map(paragraph),
    html("ul", { class: "habits" }, ...training.habits.map((line) => html("li", {}, line))),
    ...training.puzzles.map(paragraph),
    ...(records.length > 0 ? records.map(recordSection) : [paragraph("No games played yet.")]),
    paragraph(daily),
  ];
  return { title: "Statistics", className: "statistics", children };
}

/**
 * The next step as a menu's row, so that it is chosen as one is.
 * @param {TrainingReport} training
 * @returns {Action}
 */
export function nextStepOf({ next_step: { label, command, key } }) {
  return { type: "Action", label, command, key, detail: "", picture: null };
}

/**
 * @param {PositionPage} page
 * @returns {Content}
 */
export function positionPage({ lines }) {
  const title = "This position";
  const text = html(
    "textarea",
    { readonly: true, rows: 6, "aria-label": title, translate: "no" },
    lines.join("\n"),
  );
  const copyButton = button({ class: "primary" }, copy, "Copy");

  function copy() {
    text.select();
    // `navigator.clipboard` is closed to a page that a phone has reached without encryption.
    copyButton.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }

  return { title, className: "position", children: [text, copyButton] };
}

/** @param {KeyHelp} entry */
function keyEntry({ keys, help }) {
  const caps = keys.split(" ").map((key) => html("kbd", { translate: "no" }, printedKey(key)));
  return [html("dt", {}, ...caps), html("dd", {}, capitalised(help))];
}

/** @param {string} text */
function paragraph(text) {
  return html("p", {}, ...withNotationKept(text));
}
