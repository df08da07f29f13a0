// What the person at this screen may do in a hosted game, and doing it.

import { ask } from "../net/api.js";
import { notify, state, update } from "../state/store.js";
import { describeProblem } from "../words/problems.js";
import { post, waiting } from "./outbox.js";
import { savedGame, saveGame } from "./seats.js";

export function turnIn(id) {
  const [game, { tokens }, actions] = [state.games[id], savedGame(id), waiting(id)];
  const hasFreeSeat = !game.is_over && !game.players.every((player) => player.joined);
  const isPlaying = !game.is_over && !hasFreeSeat && Object.keys(tokens).length > 0;
  const pending = actions.filter(({ kind, ply }) => kind === "move" && ply >= game.ply);
  const other = actions.find(({ kind }) => kind !== "move");
  const mayMove = isPlaying && !other && game.player in tokens;
  const isAtRest = mayMove && !pending.length;
  const mayUndo = isAtRest && game.movers.includes(game.player);
  return { hasFreeSeat, isPlaying, pending, other, mayMove, isAtRest, mayUndo };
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

export function takeBack(id) {
  const { player: seat, ply } = state.games[id];
  if (turnIn(id).mayUndo) post({ kind: "undo", game: id, seat, ply });
}

export async function askForHint(id, signal) {
  const [screen, { player, moves }] = [state.screen, state.games[id]];
  if (!turnIn(id).isAtRest || screen.isHinting) return;
  notify("");
  update(screen, { isHinting: true });
  try {
    const hint = await ask(`games/${id}/hint`, { token: savedGame(id).tokens[player], signal });
    update(screen, { hint: { ...hint, after: String(moves) } });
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
