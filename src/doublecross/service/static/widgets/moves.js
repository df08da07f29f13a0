// The list of a game's moves, with the review's marks.

import { html } from "./dom.js";
import { letterOf, moveName } from "../words/names.js";

const MEANING = {
  "??": "changed the result",
  "?": "lost boxes",
  "": "a best move",
  unknown: "unproven",
};

export class MoveList {
  #list;
  #replay;
  #buttons;
  #current;

  constructor(list, replay, onPick) {
    this.#list = list;
    this.#replay = replay;
    this.#buttons = replay.moves.map(({ ply, move }) =>
      html(
        "button",
        { tabindex: -1, click: () => onPick(ply) },
        html("small", {}, ply),
        moveName(move),
        html("b"),
      ),
    );
    list.replaceChildren(...this.#buttons.map((button) => html("li", {}, button)));
    list.hidden = !replay.moves.length;
    for (const { ply } of replay.moves) this.mark(ply, "unknown");
  }

  mark(number, mark) {
    const { move, mover } = this.#replay.moves[number - 1];
    const button = this.#buttons[number - 1];
    button.className = `player-${mover}${mark === "unknown" ? " unproven" : ""}`;
    button.lastChild.textContent = mark === "unknown" ? "" : mark;
    button.setAttribute(
      "aria-label",
      `${number} ${moveName(move)} by ${letterOf(this.#replay, mover)}, ${MEANING[mark]}`,
    );
  }

  /** The list is one stop for the Tab key, since the arrow keys step through it. */
  select(ply) {
    const button = this.#buttons[Math.max(ply - 1, 0)];
    if (!button) return;
    const hadFocus = this.#list.contains(document.activeElement);
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", -1);
    this.#current = button;
    button.setAttribute("aria-current", ply > 0);
    button.tabIndex = 0;
    this.#list.scrollTop =
      button.parentElement.offsetTop - this.#list.clientHeight / 2 + button.offsetHeight / 2;
    if (hadFocus) button.focus({ preventScroll: true });
  }
}
