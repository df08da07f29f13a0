// What the person at this screen may do in a hosted game, and doing it.

import { closesBox } from "../board/shapes.js";
import { ask, SEARCH_TIMEOUT } from "../net/api.js";
import { notify, state, update } from "../state/store.js";
import { isWhole, stepOn } from "../widgets/hint.js";
import { onlySeat } from "../words/hosted.js";
import { describeProblem } from "../words/problems.js";
import { post, waiting } from "./outbox.js";
import { savedGame, saveGame } from "./seats.js";

export function turnIn(id) {
  const [game, { tokens }, actions] = [state.games[id], savedGame(id), waiting(id)];
  const isOn = !game.is_over && !game.is_declined;
  const hasFreeSeat = isOn && !game.players.every((player) => player.joined);
  const isPlaying = isOn && !hasFreeSeat && Object.keys(tokens).length > 0;
  const pending = actions.filter(({ kind, ply }) => kind === "move" && ply >= game.ply);
  const other = actions.find(({ kind }) => kind !== "move");
  const mayMove = isPlaying && !other && game.player in tokens;
  const isAtRest = mayMove && !pending.length;
  const isFree = !pending.length && !(mustAskToTakeBack(id) && game.takeback_offered_by);
  const mayUndo = isPlaying && isFree && nextUndo(id) !== null;
  return { hasFreeSeat, isPlaying, pending, other, mayMove, isAtRest, mayUndo };
}

/**
 * The take-back that would follow those which are waiting: from the move `ply`, back `to` the
 * player's last move before it, which at one screen is whoever made it. It is null if there is none to make.
 */
function nextUndo(id) {
  const [game, last] = [state.games[id], waiting(id).findLast(({ kind }) => kind !== "move")];
  if (last && last.to === undefined) return null;
  const ply = last?.to ?? game.ply;
  const seat = onlySeat(savedGame(id).tokens) ?? game.movers[ply - 1];
  const to = game.movers.slice(0, ply).lastIndexOf(seat);
  return to < 0 ? null : { seat, ply, to };
}

/**
 * In whose colour to show each move that waits, and then the next one. Two at one screen take
 * turns, but only the server knows who moves after a box is closed, so from there on this gives 0.
 */
export function expectedMovers(id) {
  const [game, only] = [state.games[id], onlySeat(savedGame(id).tokens)];
  const drawn = [...game.given.map(({ move }) => move), ...game.moves];
  const movers = [game.player];
  for (const { move } of turnIn(id).pending) {
    const isKnown = movers.at(-1) && !closesBox(game, drawn, move);
    movers.push(only ?? (isKnown ? 3 - movers.at(-1) : 0));
    drawn.push(move);
  }
  return movers;
}

/** Only the server knows whether a move keeps the turn, so quick moves queue behind each other. */
export function play(id, move) {
  const [game, { mayMove, pending }] = [state.games[id], turnIn(id)];
  const made = [...game.moves, ...pending.map((action) => action.move)];
  if (!mayMove || made.some((other) => String(other) === String(move))) return;
  notify("");
  saveGame(id, { seen: Date.now() });
  const follows = pending.at(-1)?.key;
  post({ kind: "move", game: id, seat: game.player, move, ply: made.length, follows });
}

export const mustAskToTakeBack = (id) =>
  onlySeat(savedGame(id).tokens) !== null && !state.games[id].players.some((p) => p.computer);

export function takeBack(id) {
  if (!turnIn(id).mayUndo) return;
  if (mustAskToTakeBack(id)) negotiate(id, "offer");
  else post({ kind: "undo", game: id, ...nextUndo(id) });
}

/** Offers, accepts or declines a take-back between two people. */
export function negotiate(id, step) {
  if (turnIn(id).other) return;
  const { ply, takeback_offered_by: asker } = state.games[id];
  const seat = onlySeat(savedGame(id).tokens) ?? 3 - asker;
  notify("");
  post({ kind: "takeback", game: id, seat, step, ply });
}

/** Shows the next step of the hint. */
export async function askForHint(id, signal) {
  const [screen, { player, moves }] = [state.screen, state.games[id]];
  const shown = hintIn(id);
  if (!turnIn(id).isAtRest || screen.isHinting || isWhole(shown)) return;
  if (shown) return update(screen, { hint: stepOn(shown) });
  notify("");
  update(screen, { isHinting: true });
  try {
    const token = savedGame(id).tokens[player];
    const hint = await ask(`games/${id}/hint`, { token, signal, timeout: SEARCH_TIMEOUT });
    update(screen, { hint: stepOn({ ...hint, after: String(moves) }) });
  } catch (problem) {
    if (!signal.aborted) notify(describeProblem(problem));
  }
  update(screen, { isHinting: false });
}

/** The last hint, while the board is as it was then. */
export function hintIn(id) {
  const { hint } = state.screen;
  return hint?.after === String(state.games[id].moves) && turnIn(id).isAtRest ? hint : null;
}
