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

export const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");

export const countOf = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export const capitalised = (text) => `${text[0].toUpperCase()}${text.slice(1)}`;

export const sentence = (text) => `${capitalised(text)}.`;

/** A result, such as "B wins by 3" or "a tie". `winner` is a name, or nothing if it is level. */
export function resultOf(board, winner, { verb = "wins", by } = {}) {
  if (!winner) return isBoxes(board) ? "a tie" : "a draw";
  return `${winner} ${verb}${by ? ` by ${by}` : ""}`;
}

/** What to call each player of a hosted game, to somebody who holds these seats' tokens. */
export function namesIn(state, tokens) {
  return state.players.map(({ name, computer, joined }, index) => {
    if (computer) return `Computer (${computer})`;
    if (!joined && !state.is_over) return "Free";
    return (
      name || (index + 1 === onlySeat(tokens) ? "You" : `Player ${letterOf(state, index + 1)}`)
    );
  });
}

export function onlySeat(tokens) {
  const seats = Object.keys(tokens);
  return seats.length === 1 ? Number(seats[0]) : null;
}

/** Whose turn it is, or how a hosted game ended. */
export function statusOf(state, tokens) {
  const [names, me] = [namesIn(state, tokens), onlySeat(tokens)];
  if (state.is_over) {
    if (!state.winner) return capitalised(resultOf(state, null));
    const [winner, verb] = state.winner === me ? ["You", "win"] : [names[state.winner - 1], "wins"];
    return resultOf(state, winner, { verb, by: state.reason });
  }
  if (!state.players.every((player) => player.joined)) return "Waiting for an opponent";
  if (state.player === me) return "Your turn";
  return state.players[state.player - 1].computer
    ? "The computer is thinking…"
    : `${names[state.player - 1]} to move`;
}
