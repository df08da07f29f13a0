// A board that draws what it is given, and reports the move that a person picks.

import { classes, fill, svg } from "../widgets/dom.js";
import { markings } from "./marking.js";
import { shapesOf } from "./shapes.js";
import { columnLetters, isBoxes, moveName, pointOf } from "../words/names.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #frame;
  #board;
  #shownMoves;
  #shownBoxes;
  #shapes;
  #onPick;
  #cursor;
  #column;
  #targets = new Map();
  #below = svg("g", { "aria-hidden": true });
  #marked = svg("g");
  #above = svg("g");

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
      // A stick's outline lies under its note, but a cell would hide one that lay under it.
      isBoxes(board) ? this.#marked : null,
      ...[...this.#targets.values()].map((target) => target.element),
      isBoxes(board) ? null : this.#marked,
      ...shapes.fixed,
      this.#above,
    );
    picture.style.setProperty("--across", across + 1);
    picture.style.setProperty("--down", down + 1);
    picture.style.setProperty("--label-size", `${labelSize}px`);
    frame.replaceChildren(picture);
  }

  /**
   * `played` lists each {move, mover}, the last turn last; `given` those that were there at the
   * start, and `pending` those that await an answer. `picker` is the player for whom moves may be
   * picked, if any; with `onBox`, the board is being edited and anything may be. `noteOn` gives an
   * open move's {text, kind, words}, and `pointed` is a {move, kind} to draw attention to.
   * `marked` lists groups of boxes and moves to outline, as marking.js describes.
   */
  show(view) {
    const { played, given = [], pending = [], picker, marks, noteOn, pointed, onBox } = view;
    const byName = (steps) => new Map(steps.map(({ move, mover }) => [moveName(move), mover]));
    const [movers, awaited] = [byName([...given, ...played]), byName(pending)];
    if (this.#board.wild) movers.set(moveName(this.#board.wild), null);
    const turnStart = played.findLastIndex(({ mover }) => mover !== played.at(-1).mover) + 1;
    const recent = byName(played.slice(turnStart));
    const winning = new Set(view.winningLine?.map(moveName));

    for (const [name, target] of this.#targets) {
      const taken = movers.has(name);
      const isPending = !taken && awaited.has(name);
      const open = !taken && !isPending && Boolean(picker);
      const player = taken ? movers.get(name) : (awaited.get(name) ?? picker);
      this.#paint(target, {
        player: winning.has(name) ? view.winner : player,
        mark: marks[player - 1] ?? (taken ? "T" : ""),
        note: !taken && !isPending && noteOn?.(name),
        pointed: pointed && moveName(pointed.move) === name && pointed.kind,
        open,
        taken,
        editable: Boolean(onBox),
        pending: isPending,
        recent: recent.has(name),
        winning: winning.has(name),
      });
    }
    fill(this.#below, [view.owners, view.chains, marks], () => this.#shapes.below(view));
    fill(this.#marked, [view.marked, view.owners], () => markings(view, this.#shapes.middle));
    fill(this.#above, [view.owners, view.winningLine], () => this.#shapes.above(view));
    this.#markFreshBoxes(view.owners);
    if (played.length && played.length !== this.#shownMoves) this.#reveal(played.at(-1).move);
    this.#shownMoves = played.length;
  }

  /** Marks the boxes that were not there the last time, so that only those are animated. */
  #markFreshBoxes(owners) {
    const [boxes, names] = [this.#below.querySelectorAll(".box"), owners.map(String)];
    for (const [index, box] of boxes.entries())
      if (this.#shownBoxes?.has(names[index]) === false) box.classList.add("fresh");
    this.#shownBoxes = new Set(names);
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
    Object.assign(target, { signature, isPickable: look.open || look.editable });

    const { element, move } = target;
    const { player, mark, note, pointed, ...states } = look;
    element.setAttribute(
      "class",
      classes({ target: true, [`player-${player}`]: player, [pointed]: pointed, ...states }),
    );
    element.setAttribute("aria-disabled", !target.isPickable);
    element.querySelector(".mark")?.replaceChildren(mark);

    element.querySelector(".note")?.remove();
    const words = [
      moveName(move),
      this.#shapes.describe(move),
      !look.taken ? "open" : isBoxes(this.#board) ? "drawn" : mark,
    ];
    if (look.recent) words.push("last turn");
    if (look.winning) words.push("winning line");
    if (note) {
      words.push(note.words);
      element.append(
        svg(
          "g",
          { class: `note ${note.kind}` },
          svg("rect", { x: -27, y: -14, width: 54, height: 28, rx: note.isEstimate ? 3 : 14 }),
          svg("text", {}, note.text),
        ),
      );
    }
    element.setAttribute("aria-label", words.join(", "));
  }

  #addTarget(move) {
    const target = { move };
    const pick = () => target.isPickable && this.#onPick(move);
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
          else if (event.key === "Enter" || event.key === " ") event.repeat || pick();
          else return;
          event.preventDefault();
        },
      },
      ...this.#shapes.target(move),
    );
    this.#targets.set(moveName(move), target);
  }

  // No stick is in the same column as a stick in the next row. So Up and Down remember the column
  // that they began in, and zigzag beside it rather than drift sideways.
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
