/** What the coach's marks on cards mean. cards.css draws them. */

import { html } from "./dom.js";

/** @import {View} from "./types.js" */

/**
 * Each mark's badge, and its words for the legend and for a screen reader.
 * @type {Record<string, {badge: string, words: string}>}
 */
export const MARKS = {
  focus: { badge: "★", words: "pointed out" },
  wins: { badge: "✓", words: "has a winning move" },
  loses: { badge: "✕", words: "loses" },
  stuck: { badge: "✕", words: "stuck" },
  blocker: { badge: "!", words: "blocking" },
  fresh: { badge: "", words: "just came up" },
};

/**
 * The marks on the table that need explaining. A lesson's own words explain its marks, and so do those that
 * follow a redeal.
 * @param {View} view
 */
export function marksToExplain({ mode, marks }) {
  if (mode === "lesson") return [];
  return Object.keys(MARKS).filter((mark) => mark !== "fresh" && Object.values(marks).includes(mark));
}

/** @param {string} mark */
export function legendEntry(mark) {
  const { badge, words } = MARKS[mark];
  return html("span", {}, html("b", { "data-mark": mark, "aria-hidden": "true" }, badge), ` ${words}`);
}
