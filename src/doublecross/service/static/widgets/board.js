// A board that draws what it is given, and reports the move that a person picks.

import { classes, svg } from "./dom.js";
import { shapesOf } from "./shapes.js";
import { columnLetters, isBoxes, letterOf, moveName, pointOf, signed } from "../words/names.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #frame;
  #board;
  #shownMoves;
  #shapes;
  #onPick;
  #cursor;
  #column;
  #targets = new Map();
  #below = svg("g", { "aria-hidden": true });
  #above = svg("g", { "aria-hidden": true });

  constructor(frame, board, onPick) {
    this.#frame = frame;
    this.#board = board;
    this.#onPick = onPick;
    const shapes = (this.#shapes = shapesOf(board));
    for (const move of shapes.moves) this.#addTarget(move);
    this.#moveCursor(this.#targets.values().next().value);

    const { across, down, rim } = shapes;
    const labelSize = Math.min(3 * Math.max(across, down) + 3, 24);
    const margin = rim + 1.6 * labelSize;
    const labels = (count, place) =>
      Array.from({ length: count }, (_, index) =>
        place(index, shapes.labelAt(index), -rim - labelSize / 2),
      );
    const picture = svg(
      "svg",
      {
        class: "board",
        role: "group",
        "aria-label": "Board",
        viewBox: [-margin, -margin, 100 * across + 2 * margin, 100 * down + 2 * margin].join(" "),
        // A click leaves the focus alone, so the arrow keys go on doing what they did.
        mousedown: (event) => event.preventDefault(),
      },
      svg(
        "g",
        { class: "label", "aria-hidden": true },
        ...labels(shapes.pointsAcross, (index, x, y) =>
          svg("text", { x, y }, columnLetters(index)),
        ),
        ...labels(shapes.pointsDown, (index, y, x) => svg("text", { x, y }, index + 1)),
      ),
      this.#below,
      ...[...this.#targets.values()].map((target) => target.element),
      ...shapes.fixed,
      this.#above,
    );
    picture.style.setProperty("--across", across + 1);
    picture.style.setProperty("--down", down + 1);
    picture.style.setProperty("--label-size", `${labelSize}px`);
    frame.replaceChildren(picture);
  }

  /**
   * `played` lists each {move, mover}, the last turn last; `given` those that were there at the start.
   * `picker` is the player for whom moves may be picked, if any. `values` maps a move's name to
   * its value, and makes the others show as unproven.
   */
  show(view) {
    const { played, given = [], picker, pending, values, bestValue, instead, winningLine } = view;
    const movers = new Map([...given, ...played].map(({ move, mover }) => [moveName(move), mover]));
    if (this.#board.wild) movers.set(moveName(this.#board.wild), null);
    const turnStart = played.findLastIndex(({ mover }) => mover !== played.at(-1).mover) + 1;
    const recent = new Set(played.slice(turnStart).map(({ move }) => moveName(move)));
    const winning = new Set(winningLine?.map(moveName));

    for (const [name, target] of this.#targets) {
      const taken = movers.has(name);
      const isPending = !taken && pending && moveName(pending.move) === name;
      const open = !taken && Boolean(picker);
      const player = taken ? movers.get(name) : isPending ? pending.mover : picker;
      const value = open && values ? (values.get(name) ?? null) : undefined;
      this.#paint(target, {
        player,
        open,
        taken,
        value,
        isBest: value === bestValue,
        pending: isPending,
        recent: recent.has(name),
        winning: winning.has(name),
        instead: Boolean(instead) && moveName(instead) === name,
      });
    }
    this.#below.replaceChildren(...this.#shapes.below(view));
    this.#above.replaceChildren(...this.#shapes.above(view));
    if (played.length && played.length !== this.#shownMoves) this.#reveal(played.at(-1).move);
    this.#shownMoves = played.length;
  }

  /** Scrolls a board that is larger than its frame, but never the page. */
  #reveal(move) {
    const frame = this.#frame.getBoundingClientRect();
    const target = this.#targets.get(moveName(move)).element.getBoundingClientRect();
    const beyond = (low, high) =>
      Math.min(target[low] - frame[low], 0) + Math.max(target[high] - frame[high], 0);
    this.#frame.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }

  #paint(target, look) {
    // Most of a large board is the same from one move to the next.
    const signature = JSON.stringify(look);
    if (signature === target.signature) return;
    Object.assign(target, { signature, open: look.open });

    const { element, move } = target;
    const { player, value, isBest, ...states } = look;
    const letter = player ? letterOf(this.#board, player) : "";
    element.setAttribute(
      "class",
      classes({ target: true, [`player-${player}`]: player, ...states }),
    );
    element.setAttribute("aria-disabled", !look.open);
    const mark = letter || (look.taken ? "T" : "");
    element.querySelector(".mark")?.replaceChildren(mark);

    element.querySelector(".note")?.remove();
    const words = [
      moveName(move),
      this.#shapes.describe(move),
      !look.taken ? "open" : isBoxes(this.#board) ? "drawn" : mark,
    ];
    if (look.recent) words.push("last turn");
    if (look.winning) words.push("winning line");
    if (value !== undefined) {
      words.push(value === null ? "unproven" : `worth ${signed(value)}${isBest ? ", best" : ""}`);
      element.append(
        svg(
          "g",
          {
            class: classes({
              note: true,
              best: value !== null && isBest,
              unproven: value === null,
            }),
          },
          svg("rect", { x: -25, y: -14, width: 50, height: 28, rx: 14 }),
          svg("text", {}, value === null ? "?" : signed(value)),
        ),
      );
    }
    element.setAttribute("aria-label", words.join(", "));
  }

  #addTarget(move) {
    const target = { move };
    const pick = () => target.open && this.#onPick(move);
    target.element = svg(
      "g",
      {
        role: "button",
        tabindex: -1,
        "data-move": moveName(move),
        transform: `translate(${this.#shapes.middle(move)})`,
        click: pick,
        keydown: (event) => {
          if (event.altKey || event.ctrlKey || event.metaKey) return;
          if (event.key in ARROWS) this.#step(target, ...ARROWS[event.key]);
          else if (event.key === "Enter" || event.key === " ") pick();
          else return;
          event.preventDefault();
        },
      },
      ...this.#shapes.target(move),
    );
    this.#targets.set(moveName(move), target);
  }

  // Sticks lie like one colour of a chessboard, so going down zigzags about a remembered column.
  #step(from, down, across) {
    const [y, x] = pointOf(from.move);
    const home = (this.#column ??= x);
    const columns = across ? [x + across, x + 2 * across] : [home, home + 1, home - 1];
    const to = columns
      .filter((column) => column >= 0)
      .map((column) => this.#targets.get(moveName([y + down, column])))
      .find(Boolean);
    if (!to) return;
    if (across) this.#column = pointOf(to.move)[1];
    this.#moveCursor(to);
    to.element.focus();
  }

  #moveCursor(target) {
    this.#cursor?.element.setAttribute("tabindex", -1);
    target.element.setAttribute("tabindex", 0);
    this.#cursor = target;
  }
}
