// Brings `state.games` up to date from answers and events, which come in any order.

import { ask } from "../net/api.js";
import { state, update } from "../state/store.js";
import { isSeated, saveGame, saveSummary } from "./seats.js";

/** When each reading of a game's clocks arrived, by `performance.now()`. */
export const heardAt = new WeakMap();

export function acceptGame(game) {
  if (game.last_event_id < state.games[game.id]?.last_event_id) return;
  if (game.clock && !heardAt.has(game.clock)) heardAt.set(game.clock, performance.now());
  update(state.games, { [game.id]: game });
  saveSummary(game);
}

/** A move comes twice, as an answer and as an event. Only the event has an id. */
export function acceptMove(id, { move, mover, closed, ...standing }, eventId) {
  const game = state.games[id];
  if (!game || eventId <= game.last_event_id) return;
  const changes = standing.ply === game.ply + 1 &&
    !game.is_over && {
      ...standing,
      takeback_offered_by: null,
      moves: [...game.moves, move],
      movers: [...game.movers, mover],
      owners: [...game.owners, ...closed.map((box) => [...box, mover])],
    };
  acceptGame({ ...game, ...changes, last_event_id: eventId ?? game.last_event_id });
}

export function acceptPresence(id, { connected }) {
  const game = state.games[id];
  const players = game.players.map((player, index) => ({ ...player, connected: connected[index] }));
  update(state.games, { [id]: { ...game, players } });
}

export async function fetchGame(id, signal) {
  const before = state.games[id];
  try {
    const game = await ask(`games/${id}`, { signal });
    const known = state.games[id];
    const isOvertaken =
      known !== before && game.last_event_id === known?.last_event_id && game.ply < known.ply;
    if (!isOvertaken) acceptGame(game);
  } catch (problem) {
    if (problem.code === "game_not_found" && isSeated(id)) saveGame(id, { isGone: true });
    throw problem;
  }
}

/** A game that cannot be fetched stays as it was last seen. */
export const refreshGames = (ids, signal) =>
  Promise.allSettled(ids.map((id) => fetchGame(id, signal)));
