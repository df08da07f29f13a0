// How a hosted game stands, in words.

import { timeLimit } from "./clocks.js";
import {
  capitalised,
  describeBoard,
  isBoxes,
  sidesOf,
  moveName,
  resultOf,
  toldApart,
} from "./names.js";

export const levelName = (level) => (Number(level) ? `level ${level}` : level);

/** What to call each player of a hosted game, to somebody who holds these seats' tokens. */
export function namesIn(state, tokens) {
  const marks = marksIn(state, tokens);
  const names = state.players.map(({ name, computer, level, joined }, index) => {
    if (computer) return `Computer (${levelName(level ?? computer)})`;
    if (!joined && !state.is_over && !state.is_declined) return "Free seat";
    return name || (index + 1 === onlySeat(tokens) ? "You" : `Player ${marks[index]}`);
  });
  return toldApart(names, marks);
}

/** A hosted game's record, with the computer and an unnamed player here named as in the game. */
export function withShownNames(record, { state, tokens }) {
  if (!state) return record;
  const players = namesIn(state, tokens).map((name, index) =>
    name === "You" || state.players[index].computer ? name : (record.players?.[index] ?? ""),
  );
  return players.some(Boolean) ? { ...record, players } : record;
}

/** A game's board, with its time limit if it has one. */
export const describeGame = (game) =>
  describeBoard(game) + (game.clock ? ` · ${timeLimit(game.clock)}` : "");

export function onlySeat(tokens) {
  const seats = Object.keys(tokens);
  return seats.length === 1 ? Number(seats[0]) : null;
}

/** Whose turn it is, or how a hosted game ended. */
export function statusOf(state, tokens) {
  const [names, me] = [namesIn(state, tokens), onlySeat(tokens)];
  if (state.is_over) {
    if (!state.winner) return capitalised(resultOf(state, null));
    const name = state.players[state.winner - 1].computer
      ? "The computer"
      : names[state.winner - 1];
    return resultOf(state, state.winner === me ? "You" : name, { by: state.reason });
  }
  if (state.is_declined) return "The rematch was declined";
  if (!state.players.every((player) => player.joined)) return "Waiting for an opponent";
  if (state.player === me) return "Your turn";
  return state.players[state.player - 1].computer
    ? "The computer is thinking…"
    : `${names[state.player - 1]} to move`;
}

/** How a finished game went for this screen. Any winner is good news, unless it is the opponent. */
export function outcomeOf({ winner }, tokens) {
  if (!winner) return "tie";
  return onlySeat(tokens) === 3 - winner ? "loss" : "win";
}

export const marksIn = (state, tokens) =>
  sidesOf(
    state,
    state.players.map(({ name, computer }, index) =>
      computer ? "Computer" : name || (index + 1 === onlySeat(tokens) ? "You" : null),
    ),
  ).marks;

export const describeOffer = (state, tokens) =>
  `${namesIn(state, tokens)[state.rematch_offered_by - 1]} offers a rematch`;

/** The running score, once there is more to it than this one game. */
export function describeSeries(state, tokens) {
  const { wins, ties } = state.series;
  if (wins[0] + wins[1] + ties <= Number(state.is_over)) return "";
  const [first, second] = namesIn(state, tokens);
  return `Games won: ${first} ${wins[0]}, ${second} ${wins[1]}${ties ? `, with ${ties} tied` : ""}.`;
}

/** For each seat, whether its player is connected, or null where that is not worth showing. */
export const presenceIn = (state, tokens) =>
  state.players.map(({ joined, computer, connected }, index) =>
    state.is_over || !joined || computer || index + 1 in tokens ? null : connected,
  );

export const describeAbsence = (state, tokens) =>
  namesIn(state, tokens)
    .filter((_, index) => presenceIn(state, tokens)[index] === false)
    .map((name) => `${name} is not connected.`)
    .join(" ");

export const howToMove = (board) =>
  isBoxes(board) ? "Tap between two dots to draw a line." : "Tap an empty cell to mark it.";

export function describeProgress(state, tokens) {
  if (state.decided_at !== null && state.decided_at < state.ply + Number(!state.is_over)) {
    const leader = namesIn(state, tokens)[Number(state.scores[1] > state.scores[0])];
    return `Decided at move ${state.decided_at}${state.is_over ? "" : `: ${leader} cannot be caught`}.`;
  }
  return state.ply ? `Move ${state.ply}: ${moveName(state.moves.at(-1))}.` : "";
}
