// @ts-check
// Boxes and moves that a text speaks of. Groups differ in label and outline as well as in colour.

import { svg } from "../widgets/dom.js";
import { moveName } from "../words/names.js";

/**
 * @typedef {object} Group
 * @property {number[][]} [boxes] Each as [row, column].
 * @property {number[][]} [moves] Sticks, drawn or not, or Tomek's cells.
 * @property {string | number} [label] Up to three characters, written in each box that is free.
 * @property {"good" | "bad" | "estimate"} [kind] Without one, groups take three looks in turn.
 * @property {string} [words] What a screen reader calls the group, such as "a chain of 3".
 */

const LOOKS = ["solid", "dashed", "dotted"];
const TILE = { x: -34, y: -34, width: 68, height: 68, rx: 14 };

/** @param {number[]} move */
function outlineOf(move) {
  if (move.length === 2) return { x: -42, y: -42, width: 84, height: 84, rx: 10 };
  const [width, height] = move[0] === move[2] ? [76, 24] : [24, 76];
  return { x: -width / 2, y: -height / 2, width, height, rx: 12 };
}

/**
 * @param {{marked?: Group[], owners: number[][]}} view
 * @param {(move: number[]) => number[]} middle Where a move lies on the board.
 */
export function markings({ marked = [], owners }, middle) {
  const owned = new Set(owners.map(([r, c]) => `${r},${c}`));
  return marked.map(({ boxes = [], moves = [], label = "", kind, words = "Marked" }, index) => {
    const names = [...boxes.map(([r, c]) => [2 * r + 1, 2 * c + 1]), ...moves].map(moveName);
    return svg(
      "g",
      {
        class: `marking ${kind ?? LOOKS[index % LOOKS.length]}`,
        role: "img",
        "aria-label": `${words}: ${names.join(", ")}`,
      },
      ...boxes.map(([r, c]) =>
        svg(
          "g",
          { transform: `translate(${100 * c + 50} ${100 * r + 50})` },
          svg("rect", TILE),
          owned.has(`${r},${c}`) ? null : svg("text", {}, label),
        ),
      ),
      ...moves.map((move) =>
        svg("rect", { transform: `translate(${middle(move)})`, ...outlineOf(move) }),
      ),
    );
  });
}
