/** The player's record under one set of rules, with its charts. */

import { html, svg } from "./dom.js";

/** @import {Statistics} from "./types.js" */

const WINDOW = 20, [WIDTH, HEIGHT, LEFT] = [400, 110, 34];

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** The share won of the last so many games, after each game. @param {boolean[]} wins */
function chart(wins) {
  const rates = wins.map((_, index) => {
    const recent = wins.slice(Math.max(index + 1 - WINDOW, 0), index + 1);
    return recent.filter(Boolean).length / recent.length;
  });
  const y = (/** @type {number} */ rate) => 8 + (1 - rate) * (HEIGHT - 16);
  const line = (rates.length > 1 ? rates : [rates[0], rates[0]]).map((rate, index, all) =>
    `${LEFT + index * (WIDTH - LEFT - 4) / (all.length - 1)},${y(rate)}`
  ).join(" ");
  const grid = [0, 0.5, 1].flatMap((rate) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(rate)}H${WIDTH - 4}` }),
    svg("text", { x: LEFT - 5, y: y(rate) + 3.5 }, percent(rate)),
  ]);
  const label = `Games won of the last ${WINDOW}, over your latest ${wins.length}: now ${
    percent(rates.at(-1) ?? 0)
  }`;
  const area = svg("polygon", { points: `${LEFT},${y(0)} ${line} ${WIDTH - 4},${y(0)}` });
  const drawing = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    ...grid,
    area,
    svg("polyline", { points: line }),
  );
  return html("figure", {}, drawing, html("figcaption", {}, label));
}

/** @param {Statistics} total */
export function record(total) {
  const figures = {
    Played: total.played,
    Won: `${total.won} (${percent(total.won / total.played)})`,
    Assisted: total.assisted_wins,
    "At par": total.at_par,
    Streak: total.streak,
    Longest: total.best_streak,
    "Best time": total.best_time ?? "–",
    "Fewest moves": total.fewest_moves ?? "–",
  };
  const tiles = Object.entries(figures).map(([label, value]) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, String(value)))
  );
  const grades = Object.entries(total.by_difficulty).map(([grade, { played, won }]) => {
    const bar = html("span", { class: "bar" });
    bar.style.setProperty("--share", percent(won / played));
    return html("li", {}, html("span", {}, grade), bar, html("span", {}, `${won} of ${played}`));
  });
  return html(
    "section",
    {},
    html("h3", {}, total.rules),
    html("dl", { class: "tiles" }, ...tiles),
    chart(total.wins),
    html("ul", { class: "grades" }, ...grades),
  );
}
