// A position that is being drawn. Each change gives a new draft; the service judges it.

import { PRESELECTED } from "../choices.js";
import { isBoxes } from "../words/names.js";

const NEXT_MARK = { ".": "X", X: "O", O: "T", T: "." };
const dots = PRESELECTED.size + 1;

export const EMPTY = {
  game: "boxes",
  rows: dots,
  cols: dots,
  rules: PRESELECTED.rules,
  player: 1,
  sticks: [],
  owners: [],
  cells: ".".repeat(16),
};

export function draftOf(replay) {
  const { game, rows, cols, rules, wild, start } = replay;
  const { given, owners, player } = start;
  if (isBoxes(replay))
    return tidied(
      { ...EMPTY, rows, cols, rules, player, owners, sticks: given.map(({ move }) => move) },
      0,
    );
  const cells = [...EMPTY.cells];
  for (const { move, mover } of given) cells[4 * move[0] + move[1]] = ".XO"[mover];
  if (wild) cells[4 * wild[0] + wild[1]] = "T";
  return { ...EMPTY, game, player, cells: cells.join("") };
}

/** Lists as owned just the boxes with four sides. */
function tidied(draft, newOwner = 1) {
  const { sticks } = draft;
  const drawn = new Set(sticks.map(String));
  const before = new Map(draft.owners.map(([r, c, owner]) => [`${r},${c}`, owner]));
  const otherSides = (r, c) => [
    [r, c, r + 1, c],
    [r, c + 1, r + 1, c + 1],
    [r + 1, c, r + 1, c + 1],
  ];
  const owners = sticks
    .filter(([r, c, r2]) => r === r2 && otherSides(r, c).every((side) => drawn.has(String(side))))
    .map(([r, c]) => [r, c, before.get(`${r},${c}`) ?? newOwner]);
  return { ...draft, owners };
}

/** A draft keeps what lies beyond its edges, so that a board that grows again has it back. */
const clipped = (draft) =>
  tidied({
    ...draft,
    sticks: draft.sticks.filter(([, , r, c]) => r < draft.rows && c < draft.cols),
  });

export function toggled(draft, move) {
  if (!isBoxes(draft)) {
    const at = 4 * move[0] + move[1];
    return { ...draft, cells: [...draft.cells].with(at, NEXT_MARK[draft.cells[at]]).join("") };
  }
  const others = draft.sticks.filter((stick) => String(stick) !== String(move));
  return tidied({
    ...draft,
    sticks: others.length < draft.sticks.length ? others : [...others, move],
  });
}

export const withNextOwner = (draft, row, column) => ({
  ...draft,
  owners: draft.owners.map(([r, c, owner]) => [
    r,
    c,
    r === row && c === column ? (owner % 2) + 1 : owner,
  ]),
});

/** What the board shows of it. */
export function viewOf(draft) {
  if (isBoxes(draft)) {
    const { sticks, owners } = clipped(draft);
    return { given: sticks.map((move) => ({ move })), owners };
  }
  const given = [...draft.cells].flatMap((mark, at) =>
    mark === "." ? [] : { move: [at >> 2, at & 3], mover: { X: 1, O: 2 }[mark] },
  );
  return { given, owners: [] };
}

/** What the service is asked about it. */
export function requestOf({ cells, ...draft }) {
  return isBoxes(draft)
    ? clipped(draft)
    : { game: draft.game, player: draft.player, board: cells.match(/.{4}/g) };
}
