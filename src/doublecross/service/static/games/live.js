// Follows hosted games through bad connections, restarts and hidden tabs.

import { backoff, pause, successive } from "../net/api.js";
import { events } from "../net/streams.js";
import { notify, render, setTrouble, state } from "../state/store.js";
import { namesIn, onlySeat } from "../words/hosted.js";
import { mayListenWhileHidden, waitInBackground } from "./background.js";
import { acceptMove, acceptPresence, fetchGame, refreshGames } from "./known.js";
import { deliveries } from "./outbox.js";
import { loseSeat, savedGame } from "./seats.js";

// A game is polled while the server has no room for its event stream, and after it has ended.
const GAME_POLL = 2000;
const NO_ROOM = ["too_many_streams", "rate_limited"];
const LIST_POLL = 5000;
// If our own move has not come back as an event within this time, the stream is taken to be dead.
const ECHO_TIMEOUT = 1000;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * How long the last move stays on view before the computer's next one is shown. The time falls from
 * 400 ms as its turn goes on, so that a long chain can be followed and is not dull. In a timed
 * game the wait would be at the player's expense.
 */
function paceOf({ players, movers, clock }, mover) {
  if (!players[mover - 1].computer || clock || document.hidden || REDUCED_MOTION.matches) return 0;
  const movesThisTurn = movers.length - 1 - movers.findLastIndex((other) => other !== mover);
  return 3200 / (8 + movesThisTurn);
}

function tellIfRefused(id, { seat, offered_by }) {
  const [game, { tokens }] = [state.games[id], savedGame(id)];
  if (!offered_by && !(seat in tokens) && game.takeback_offered_by in tokens)
    notify(`${namesIn(game, tokens)[seat - 1]} did not agree to the take-back.`);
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

  const isPlayer = () => onlySeat(savedGame(id).tokens) !== null;
  const ownToken = () => Object.values(savedGame(id).tokens)[0];
  const mayListen = () => !document.hidden || mayListenWhileHidden();
  // The stream says whose it is, and another tab may take its place, so it follows both.
  let terms;
  render(() => {
    const [before, now] = [terms, (terms = `${ownToken()} ${mayListen()}`)];
    if (before && before !== now) connect();
  }, signal);
  addEventListener("pagehide", () => waitInBackground(false), { signal });
  signal.addEventListener("abort", () => waitInBackground(false));

  /** Applies moves as they arrive. Any other event returns, so that the whole game is fetched. */
  async function listen(connection) {
    const path = `games/${id}/events?presence=true&after=${state.games[id].last_event_id}`;
    const token = ownToken();
    try {
      for await (const event of events(path, connection, token)) {
        if (event.name === "presence") {
          acceptPresence(id, event.data);
          continue;
        }
        if (event.name === "takeback") tellIfRefused(id, event.data);
        if (event.name !== "move") return;
        heardPly = event.data.ply;
        const early = shownAt + paceOf(state.games[id], event.data.mover) - performance.now();
        if (early > 0) await pause(early, connection);
        acceptMove(id, event.data, event.id);
        shownAt = performance.now();
      }
    } catch (problem) {
      if (problem.code === "seat_moved") return loseSeat(id, token);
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
      waitInBackground(document.hidden && isPlayer() && !state.games[id].is_over);
      if (!mayListen()) await pause(isPlayer() ? LIST_POLL : 60_000, connection);
      else if (state.games[id].is_over || Date.now() < refusedUntil)
        await pause(GAME_POLL, connection);
      else await listen(connection);
      failures = 0;
    } catch (problem) {
      if (connection.aborted) continue;
      if (!problem.isTemporary) throw problem;
      setTrouble(signal, problem);
      await pause(backoff(failures++, problem, Boolean(state.games[id]?.clock)), connection);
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
