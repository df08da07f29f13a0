// The list of a game's moves, with the review's marks, and the variations tried among them.

import { fill, html } from "./dom.js";
import { branchesFrom } from "./tree.js";
import { moveName } from "../words/names.js";

const MEANING = {
  "??": "changed the result",
  "?": "lost boxes",
  "": "a best move",
  unknown: "unproven",
};

/** Scrolls a list, but never the page, if one of its buttons is out of sight. */
export function reveal(button, list) {
  const [inner, outer] = [button.getBoundingClientRect(), list.getBoundingClientRect()];
  const toCentre = (low, high) =>
    inner[low] < outer[low] || inner[high] > outer[high]
      ? (inner[low] + inner[high] - outer[low] - outer[high]) / 2
      : 0;
  list.scrollBy(toCentre("left", "right"), toCentre("top", "bottom"));
}

export class MoveList {
  #list;
  #study;
  #onPick;
  #place;
  #trees = new Map();
  #buttons;
  #current;

  constructor(list, study, onPick) {
    const { replay } = study;
    this.#list = list;
    this.#study = study;
    this.#onPick = onPick;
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
  }

  show(verdicts, { ply, line, tried }) {
    const hadFocus = this.#list.contains(document.activeElement);
    for (const step of this.#study.replay.moves) this.#mark(step, verdicts.get(step.ply));
    for (const from of new Set([...this.#trees.keys(), ...tried.map((tip) => tip.ply)]))
      this.#showTree(from, tried, { ply, line });
    this.#list.hidden = !this.#list.childElementCount;
    if (this.#place !== (this.#place = [ply, ...line].join())) this.#select(ply, line, hadFocus);
  }

  /** Variations follow the move that they are played in place of. */
  #showTree(from, tried, current) {
    const own = tried.filter(({ ply }) => ply === from);
    if (!this.#trees.has(from)) {
      const item = html("li", { class: "tree" }, html("ul"));
      const replaced = this.#buttons[from]?.parentElement;
      if (replaced) replaced.after(item);
      else this.#list.append(item);
      this.#trees.set(from, item);
    }
    const item = this.#trees.get(from);
    fill(item.firstChild, [own, current.ply === from && current.line], () =>
      branchesFrom(from, own, current, this.#onPick),
    );
    if (own.length) return;
    item.remove();
    this.#trees.delete(from);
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
  #select(ply, line, hadFocus) {
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", -1);
    const button = (this.#current = line.length
      ? this.#trees.get(ply).querySelector("[aria-current=true]")
      : (this.#buttons[Math.max(ply - 1, 0)] ?? this.#list.querySelector("button")));
    if (!button) return;
    button.setAttribute("aria-current", ply + line.length > 0);
    button.tabIndex = 0;
    reveal(button, this.#list);
    if (hadFocus) button.focus({ preventScroll: true });
  }
}
