/** Draws the player's record under one set of rules: its figures, and charts of their wins. */

import { html, svg } from "./dom.js";

/** @import {RulesRecord} from "./types.js" */

/** Each point of the chart is the win rate over this many games: its own, and those just before it. */
const RECENT_GAMES = 20;
/** The size of the chart, and the edges of the area in which its line is drawn. */
const CHART = { width: 400, height: 110, left: 34, right: 396, top: 8, bottom: 102 };

/** @param {RulesRecord} record */
export function recordSection({ rules, total, best_time: bestTime, wins }) {
  const tiles = [
    tile("Played", total.played),
    tile("Won", `${total.won} (${percent(total.won / total.played)})`),
    tile("Assisted", total.assisted_wins),
    tile("At par", total.at_par),
    tile("Streak", total.streak),
    tile("Longest", total.best_streak),
    tile("Best time", bestTime ?? "–"),
    tile("Fewest moves", total.fewest_moves ?? "–"),
  ];
  const grades = Object.entries(total.by_difficulty).map(([grade, games]) => gradeBar(grade, games));
  return html(
    "section",
    {},
    html("h3", {}, rules),
    html("dl", { class: "tiles" }, ...tiles),
    winsChart(wins),
    html("ul", { class: "grades" }, ...grades),
  );
}

/**
 * @param {string} label
 * @param {string | number} value
 */
function tile(label, value) {
  return html("div", {}, html("dt", {}, label), html("dd", {}, String(value)));
}

/**
 * @param {string} grade
 * @param {{played: number, won: number}} games
 */
function gradeBar(grade, { played, won }) {
  const bar = html("span", { class: "bar" });
  bar.style.setProperty("--share", percent(won / played));
  return html("li", {}, html("span", {}, grade), bar, html("span", {}, `${won} of ${played}`));
}

/** @param {boolean[]} wins For each game, the earliest first, whether it was won. */
function winsChart(wins) {
  const shares = recentShares(wins);
  // A line needs two points, so a single game is drawn as a level line.
  const line = chartPoints(shares.length > 1 ? shares : [shares[0], shares[0]]);
  const drawing = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${CHART.width} ${CHART.height}`, "aria-hidden": "true" },
    ...[0, 0.5, 1].flatMap(gridLine),
    svg("polygon", { points: `${CHART.left},${CHART.bottom} ${line} ${CHART.right},${CHART.bottom}` }),
    svg("polyline", { points: line }),
  );
  const now = percent(shares.at(-1) ?? 0);
  const caption = `Games won of the last ${RECENT_GAMES}, over your latest ${wins.length}: now ${now}`;
  return html("figure", {}, drawing, html("figcaption", {}, caption));
}

/**
 * For each game, the win rate over the `RECENT_GAMES` that end with it.
 * @param {boolean[]} wins
 */
function recentShares(wins) {
  return wins.map((_, index) => {
    const recent = wins.slice(0, index + 1).slice(-RECENT_GAMES);
    return recent.filter((isWin) => isWin).length / recent.length;
  });
}

/**
 * The shares as the points of an SVG line, spread evenly across the chart.
 * @param {number[]} shares
 */
function chartPoints(shares) {
  const spacing = (CHART.right - CHART.left) / (shares.length - 1);
  return shares.map((share, index) => `${CHART.left + index * spacing},${chartY(share)}`).join(" ");
}

/** @param {number} share */
function gridLine(share) {
  const y = chartY(share);
  return [
    svg("path", { class: "grid", d: `M${CHART.left} ${y}H${CHART.right}` }),
    // The label stands just left of the line, and is lowered so that its middle is level with it.
    svg("text", { x: CHART.left - 5, y: y + 3.5 }, percent(share)),
  ];
}

/** @param {number} share */
function chartY(share) {
  return CHART.bottom - share * (CHART.bottom - CHART.top);
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}
