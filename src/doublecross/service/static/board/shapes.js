// Where things lie on each game's board. A box or a cell is 100 units wide.

import { svg } from "../widgets/dom.js";
import { isBoxes, moveName, pointOf } from "../words/names.js";

const range = (length) => [...Array(length).keys()];

function boxesShapes(board) {
  const dots = range(board.rows).flatMap((r) => range(board.cols).map((c) => [r, c]));
  const middle = (move) =>
    pointOf(move)
      .map((half) => 50 * half)
      .reverse();
  const boxMiddle = ([r, c]) => [100 * c + 50, 100 * r + 50];
  return {
    across: board.cols - 1,
    down: board.rows - 1,
    rim: 30,
    pointsAcross: 2 * board.cols - 1,
    pointsDown: 2 * board.rows - 1,
    labelAt: (index) => 50 * index,
    middle,
    moves: dots
      .flatMap(([r, c]) => [
        [r, c, r, c + 1],
        [r, c, r + 1, c],
      ])
      .filter(([, , r, c]) => r < board.rows && c < board.cols),
    describe: (move) => (move[0] === move[2] ? "horizontal" : "vertical"),
    // The diamonds tile the board, so every point of it belongs to the nearest stick.
    target(move) {
      const d = move[0] === move[2] ? "M-50 0H50" : "M0-50V50";
      return [
        svg("path", { class: "reach", d: "M-50 0L0-50L50 0L0 50z" }),
        svg("path", { class: "halo", d }),
        svg("path", { class: "stick", d }),
      ];
    },
    below: ({ owners, marks, chains = [] }) => [
      ...owners.map(([r, c, owner]) =>
        svg(
          "g",
          { class: `box player-${owner}`, transform: `translate(${100 * c} ${100 * r})` },
          svg("rect", { width: 100, height: 100 }),
          svg("text", { x: 50, y: 50 }, marks[owner - 1] ?? ""),
        ),
      ),
      ...chains.map(({ boxes, sticks, is_loop }) => {
        const points = boxes.map(boxMiddle);
        const d = is_loop
          ? `M${points}z`
          : `M${[middle(sticks[0]), points, middle(sticks.at(-1))]}`;
        return svg("path", { class: is_loop ? "chain loop" : "chain", d });
      }),
    ],
    fixed: dots.map(([r, c]) => svg("circle", { class: "dot", cx: 100 * c, cy: 100 * r, r: 8 })),
    above: ({ owners, marks, onBox }) =>
      (onBox ? owners : []).map(([r, c, owner]) =>
        svg("circle", {
          class: "owner",
          role: "button",
          tabindex: 0,
          "data-key": `${r}-${c}`,
          "aria-label": `Box ${moveName([2 * r + 1, 2 * c + 1])}, taken by ${marks[owner - 1] ?? "nobody"}`,
          transform: `translate(${boxMiddle([r, c])})`,
          r: 32,
          click: () => onBox(r, c),
          keydown: ({ key }) => key === "Enter" && onBox(r, c),
        }),
      ),
  };
}

function tomekShapes() {
  const middle = ([r, c]) => [100 * c + 50, 100 * r + 50];
  const square = { x: -46, y: -46, width: 92, height: 92, rx: 10 };
  return {
    across: 4,
    down: 4,
    rim: 6,
    pointsAcross: 4,
    pointsDown: 4,
    labelAt: (index) => 100 * index + 50,
    middle,
    moves: range(16).map((index) => [index >> 2, index & 3]),
    describe: () => "cell",
    target: () => [
      svg("rect", { class: "cell", ...square }),
      svg("rect", { class: "reach", ...square }),
      svg("text", { class: "mark" }),
    ],
    below: () => [],
    fixed: [],
    above: ({ winningLine: line, winner }) =>
      line
        ? [
            svg("path", {
              class: `winning-line player-${winner}`,
              d: `M${[middle(line[0]), middle(line.at(-1))]}`,
            }),
          ]
        : [],
  };
}

export const shapesOf = (board) => (isBoxes(board) ? boxesShapes(board) : tomekShapes());

/** Whether a move would be the fourth side of a box, given the moves that are `drawn`. */
export function closesBox(board, drawn, move) {
  if (!isBoxes(board)) return false;
  const sides = new Set([...drawn, move].map((side) => String(pointOf(side))));
  const around = ([y, x]) => [
    [y - 1, x],
    [y + 1, x],
    [y, x - 1],
    [y, x + 1],
  ];
  return around(pointOf(move))
    .filter(([y, x]) => y % 2 && x % 2)
    .some((box) => around(box).every((side) => sides.has(String(side))));
}
