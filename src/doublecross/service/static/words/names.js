// How boards, moves, players, values and results are named.

export const isBoxes = (board) => board.game === "boxes";

export const letterOf = (board, player) => (isBoxes(board) ? "AB" : "XO")[player - 1];

export const describeBoard = (board) =>
  isBoxes(board)
    ? `${board.rows - 1}×${board.cols - 1} boxes, ${board.rules} rule`
    : "Tic-Tac-Toe-Tomek";

export const columnLetters = (index) =>
  (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) +
  String.fromCharCode(97 + (index % 26));

/** The row and column that name a move: a cell's own, or the middle of a stick. */
export const pointOf = (move) =>
  move.length === 2 ? move : [move[0] + move[2], move[1] + move[3]];

export function moveName(move) {
  const [y, x] = pointOf(move);
  return `${columnLetters(x)}${y + 1}`;
}

/** The move that has a name: the inverse of `moveName`. */
export function moveNamed(board, name) {
  const [, letters = "", row] = /^([a-z]+)(\d+)$/.exec(name) ?? [];
  const x = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0) - 1;
  const y = row - 1;
  return isBoxes(board) ? [y >> 1, x >> 1, (y + 1) >> 1, (x + 1) >> 1] : [y, x];
}

/** The players' `names`, never alike, and their `marks` on the board: initials, if those differ. */
export function sidesOf(board, players) {
  const letters = [letterOf(board, 1), letterOf(board, 2)];
  const names = letters.map((letter, index) => players?.[index]?.trim() || letter);
  // A team called B that moves first would be taken for the second player.
  if (names.some((name, index) => name.toUpperCase() === letters[1 - index]))
    return { names: (board.colours ?? ["blue", "orange"]).map(capitalised), marks: letters };
  const initials = names.map((name) => /^[\p{L}\p{N}]/u.exec(name.toUpperCase())?.[0]);
  const marks = isBoxes(board) && new Set(initials.filter(Boolean)).size === 2 ? initials : letters;
  return { names: toldApart(names, marks), marks };
}

/** Two names, with each player's mark added if they are alike. */
export function toldApart(names, marks) {
  const areAlike = names[0].toLowerCase() === names[1].toLowerCase();
  return areAlike ? names.map((name, index) => `${name} (${marks[index]})`) : names;
}

export const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");

export const countOf = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text).replace(/(?<![.?!])$/, ".");

/** A verb's form after a player's name: "You win", but "Ann wins". */
export const verbFor = (name, verb) => (name === "You" ? verb : `${verb}s`);

/** "Ann to move", or "Your move". */
export const toMove = (name) => (name === "You" ? "Your move" : `${name} to move`);

/** A result, such as "B wins by 3" or "a tie". `winner` is a name, or nothing if it is level. */
export function resultOf(board, winner, { verb = verbFor(winner, "win"), by } = {}) {
  if (!winner) return isBoxes(board) ? "a tie" : "a draw";
  return `${winner} ${verb}${by === "time" ? " on time" : by ? ` by ${by}` : ""}`;
}
