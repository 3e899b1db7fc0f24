/** What is around the table: the title and counts, the coach's words, the timeline, and the commands. */

import { button, byId, html, refill, set } from "./dom.js";
import { mini } from "./faces.js";
import { aloud, name, RANKS, spoken, SUITS, written } from "./words.js";

/** @import {Game} from "./main.js" */
/** @import {Button, Message, View} from "./types.js" */

/** @type {Record<string, string>} */
const KEY_NAMES = { Esc: "Escape", "←": "ArrowLeft", "→": "ArrowRight" };

export class Coach {
  #timeline = /** @type {HTMLInputElement} */ (byId("timeline"));
  #announced = { serial: -1, scene: -1, text: "" };

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    let isAsked = false;
    this.#timeline.addEventListener("input", () => {
      if (isAsked) return;
      isAsked = true;
      game.inTurn(() => {
        isAsked = false;
        game.do(`goto ${this.#timeline.value}`);
      });
    });
    this.isScrubbed = () => isAsked;
  }

  /** @param {View} view @param {Message} message */
  show(view, message) {
    document.title = view.title === "Cruel" ? "Cruel" : `${view.title} · Cruel`;
    refill(byId("title"), view.title, () => [view.title]);
    refill(byId("rules"), [view.rules, view.tag], () => [[view.rules, view.tag].filter(Boolean).join(" · ")]);
    refill(
      byId("counts"),
      view.counts,
      () =>
        view.counts.map(({ label, value, tone }) =>
          html("div", {}, html("dt", {}, label), html("dd", { "data-tone": tone }, value))
        ),
    );
    refill(
      byId("notes"),
      view.notes,
      () => view.notes.map(({ text, tone }) => html("p", { "data-tone": tone }, ...written(text))),
    );
    // The banner on the table says that it is won.
    const text = view.victory.length && message.tone === "good" ? "" : message.text;
    refill(byId("message"), text, () => written(text));
    set(byId("coach"), { "data-tone": message.tone });
    const others = view.buttons.filter(({ shown, command }) => shown !== "never" && command !== "play R");
    const isInBar = (/** @type {Button} */ way) =>
      others.some((one) => one.label === way.label && one.shown === "always");
    const ways = message.ways.filter((way) => way.shown !== "never" && !isInBar(way));
    refill(byId("ways"), ways, () => ways.map((way) => this.#button(way)));
    refill(byId("bar"), [others, view.shows_preview], () => others.map((one) => this.#button(one)));
    this.#showTimeline(view);
    this.#showUnused(view);
    this.#announce(view, text);
  }

  /** @param {Button} one */
  #button({ key, label, command, shown }) {
    const attributes = {
      name: command,
      class: shown === "always" ? null : "optional",
      "aria-keyshortcuts": KEY_NAMES[key] ?? key,
      "aria-pressed": command === "toggle preview" ? String(this.game.view.shows_preview) : null,
    };
    return button(
      attributes,
      () => this.game.inTurn(() => this.game.do(command)),
      label,
      html("kbd", { "aria-hidden": "true" }, key),
    );
  }

  /** @param {View} view */
  #showTimeline({ timeline }) {
    const input = this.#timeline;
    input.hidden = !timeline;
    if (!timeline) return;
    const share = (/** @type {number} */ index) => `${100 * index / Math.max(timeline.moves, 1)}%`;
    const { last_winnable: winnable, first_lost: lost } = timeline;
    set(input, { max: timeline.moves, "aria-valuetext": `${timeline.at} of ${timeline.moves}` });
    if (!this.isScrubbed()) input.value = String(timeline.at);
    input.style.setProperty("--winnable", share(winnable === null ? 0 : winnable + 0.5));
    input.style.setProperty("--lost", lost === null ? "100%" : share(lost - 0.5));
  }

  /** @param {View} view */
  #showUnused({ mode, unused }) {
    const cards = Object.keys(SUITS).flatMap((suit) => [...RANKS.slice(1)].map((letter) => letter + suit));
    const offer = (/** @type {string} */ card) =>
      unused.includes(card)
        ? button(
          { name: card, "aria-label": `${name(card)}, unused` },
          () => this.game.inTurn(() => this.game.do(`card ${card}`)),
          mini(card),
        )
        : html("span");
    byId("unused").hidden = mode !== "editor";
    refill(byId("unused"), [mode, unused], () => mode === "editor" ? cards.map(offer) : []);
  }

  /** @param {View} view @param {string} text */
  #announce(view, text) {
    const before = this.#announced,
      words = [...view.notes.map((note) => `${note.text}.`), text].join(" ").trim();
    const isMove = view.serial !== before.serial && view.scene === before.scene && view.last;
    const news = [
      view.scene !== before.scene && `${view.title}.`,
      isMove && `${spoken(isMove)}.`,
      (isMove || words !== before.text) && words,
    ];
    if (news.some(Boolean)) byId("announcer").replaceChildren(aloud(news.filter(Boolean).join(" ")));
    this.#announced = { serial: view.serial, scene: view.scene, text: words };
  }
}
