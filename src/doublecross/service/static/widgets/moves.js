// The list of a game's moves, with the review's marks.

import { html } from "./dom.js";
import { moveName } from "../words/names.js";

const MEANING = {
  "??": "changed the result",
  "?": "lost boxes",
  "": "a best move",
  unknown: "unproven",
};

export class MoveList {
  #list;
  #study;
  #ply;
  #buttons;
  #current;

  constructor(list, study, onPick) {
    const { replay } = study;
    this.#list = list;
    this.#study = study;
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
  }

  show(verdicts, ply) {
    for (const step of this.#study.replay.moves) this.#mark(step, verdicts.get(step.ply));
    if (ply !== this.#ply) this.#select((this.#ply = ply));
  }

  #mark({ ply, move, mover }, { mark = "unknown", doubt } = {}) {
    const button = this.#buttons[ply - 1];
    const isUnproven = mark === "unknown";
    const meaning = isUnproven && doubt ? "estimated to be doubtful" : MEANING[mark];
    const label = `${ply} ${moveName(move)} by ${this.#study.names[mover - 1]}, ${meaning}`;
    if (label === button.getAttribute("aria-label")) return;
    button.setAttribute("aria-label", label);
    button.className = `player-${mover}${isUnproven ? " unproven" : ""}`;
    button.lastChild.textContent = isUnproven ? (doubt ? "?!" : "") : mark;
  }

  /** The list is one stop for the Tab key, since the arrow keys step through it. */
  #select(ply) {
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
