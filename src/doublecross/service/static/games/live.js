// Follows hosted games through bad connections, restarts and hidden tabs.

import { backoff, pause, successive } from "../net/api.js";
import { events } from "../net/streams.js";
import { setTrouble, state } from "../state/store.js";
import { acceptMove, fetchGame, refreshGames } from "./known.js";
import { deliveries } from "./outbox.js";

// A game is polled while the server has no room for its event stream, and after it has ended.
const GAME_POLL = 2000;
const NO_ROOM = ["too_many_streams", "rate_limited"];
const LIST_POLL = 5000;
// If our own move has not come back as an event within this time, the stream is taken to be dead.
const ECHO_TIMEOUT = 1000;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * How long the last move stays on view before the computer's next one is shown. The time falls from
 * 400 ms as its turn goes on, so that a long chain can be followed and is not dull.
 */
function paceOf({ players, movers }, mover) {
  if (!players[mover - 1].computer || REDUCED_MOTION.matches) return 0;
  const movesThisTurn = movers.length - 1 - movers.findLastIndex((other) => other !== mover);
  return 3200 / (8 + movesThisTurn);
}

/** Runs until the signal aborts. Throws if the game does not exist. */
export async function followGame(id, signal) {
  const connect = successive(signal);
  let heardPly = 0;
  let shownAt = 0;
  let refusedUntil = 0;
  function expectEcho({ detail: { game, kind, answer } }) {
    if (game !== id) return;
    if (kind === "move") setTimeout(() => heardPly < answer.ply && connect(), ECHO_TIMEOUT);
    else connect();
  }
  deliveries.addEventListener("delivered", expectEcho, { signal });
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("offline", connect, { signal });
  signal.addEventListener("abort", () => setTrouble(signal, null));

  /** Applies moves as they arrive. Any other event returns, so that the whole game is fetched. */
  async function listen(connection) {
    const path = `games/${id}/events?after=${state.games[id].last_event_id}`;
    try {
      for await (const event of events(path, connection)) {
        if (event.name !== "move") return;
        heardPly = event.data.ply;
        const early = shownAt + paceOf(state.games[id], event.data.mover) - performance.now();
        if (early > 0) await pause(early, connection);
        acceptMove(id, event.data, event.id);
        shownAt = performance.now();
      }
    } catch (problem) {
      if (!NO_ROOM.includes(problem.code)) throw problem;
      refusedUntil = Date.now() + Math.max(1000 * problem.retryAfter, GAME_POLL);
    }
    if (!state.games[id].is_over) await pause(backoff(0), connection);
  }

  for (let failures = 0; !signal.aborted; ) {
    const connection = connect();
    try {
      await fetchGame(id, connection);
      setTrouble(signal, null);
      heardPly = state.games[id].ply;
      // A browser allows six connections to a host, so a hidden tab holds none.
      if (document.hidden) await pause(60_000, connection);
      else if (state.games[id].is_over || Date.now() < refusedUntil)
        await pause(GAME_POLL, connection);
      else await listen(connection);
      failures = 0;
    } catch (problem) {
      if (connection.aborted) continue;
      if (!problem.isTemporary) throw problem;
      setTrouble(signal, problem);
      await pause(backoff(failures++, problem), connection);
    }
  }
}

/** Polls the games that `ids()` lists, until the signal aborts. */
export async function pollGames(ids, signal) {
  while (!signal.aborted) {
    if (!document.hidden) await refreshGames(ids(), signal);
    await pause(LIST_POLL, signal);
  }
}
