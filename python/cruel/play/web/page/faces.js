/** Draws cards from the shapes in art.svg. */

import { html, svg } from "./dom.js";
import { rank, RANKS } from "./words.js";

/** @import {Picture} from "./types.js" */

/** For the two to the ten: how many pips stand in each outer column, and how far down the middle ones are. */
const PIPS = /** @type {[number, number[]][]} */ ([
  [0, [0, 1]],
  [0, [0, 1 / 2, 1]],
  [2, []],
  [2, [1 / 2]],
  [3, []],
  [3, [1 / 4]],
  [3, [1 / 4, 3 / 4]],
  [4, [1 / 2]],
  [4, [1 / 6, 5 / 6]],
]);

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size, isTurned = false) =>
  svg("use", {
    href: `#pip-${suit}`,
    transform: `translate(${x} ${y}) scale(${size}) rotate(${isTurned ? 180 : 0})`,
  });

/** @param {string} suit */
export const sign = (suit) =>
  svg("svg", { class: "sign", viewBox: "-10 -10 20 20", "aria-hidden": "true" }, pip(suit, 0, 0, 1));

/** @param {string} card */
function figure([letter, suit]) {
  if ("JQK".includes(letter)) {
    const parts = ["#niche", `#court-${letter}`].map((href) => svg("use", { href, x: 50 }));
    return [...parts, pip(suit, 50, 123, 0.62)];
  }
  if (letter === "A") {
    const ring = (/** @type {number} */ r) => svg("circle", { class: "ring", cx: 50, cy: 79, r });
    return [ring(35), ring(32), pip(suit, 50, 79, 2.1)];
  }
  const [outer, middle] = PIPS[RANKS.indexOf(letter) - 1];
  const places = middle.map((down) => [50, down]);
  for (let row = 0; row < outer; row++) places.push([27, row / (outer - 1)], [73, row / (outer - 1)]);
  return places.map(([x, down]) => pip(suit, x, 45 + 73 * down, outer > 3 ? 1.02 : 1.16, down > 0.5));
}

/** @param {string} card */
export function face(card) {
  const isCourt = "JQK".includes(card[0]);
  const picture = svg(
    "svg",
    { class: "figure", viewBox: "0 0 100 140" },
    svg("g", { class: isCourt ? "court" : "pips" }, ...figure(card)),
  );
  if (!isCourt) picture.append(svg("g", { class: "big" }, pip(card[1], 50, 90, 3.1)));
  const index = html("span", { class: "index" }, rank(card), sign(card[1]));
  return html("span", { class: "face", "data-suit": card[1], "aria-hidden": "true" }, picture, index);
}

/** @param {string[]} emblems */
export const back = (...emblems) =>
  html(
    "span",
    { class: "face", "aria-hidden": "true" },
    svg(
      "svg",
      { class: "figure", viewBox: "0 0 100 140" },
      ...["#back", ...emblems].map((href) => svg("use", { href })),
    ),
  );

/** A card's name alone. @param {string} card */
export const mini = (card) =>
  html("span", { class: "mini", "data-suit": card[1] }, rank(card), sign(card[1]));

/** Three piles before and after a redeal. @param {Picture} picture @param {string} label */
export function redealPicture([before, after], label) {
  const stacks = (/** @type {string[][]} */ piles) =>
    piles.map((pile) => html("span", { class: "stack" }, ...pile.map(mini)));
  return html(
    "span",
    { class: "picture", role: "img", "aria-label": label },
    ...stacks(before),
    html("i", {}, "→"),
    ...stacks(after),
  );
}
