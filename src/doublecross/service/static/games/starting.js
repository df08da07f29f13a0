// Begins a game and opens it. This never waits in the outbox: a game that could not be begun must
// not turn up later.

import { ask, randomKey } from "../net/api.js";
import { go } from "../state/address.js";
import { recall, remember } from "../state/storage.js";
import { notify, state, update } from "../state/store.js";
import { describeProblem } from "../words/problems.js";
import { acceptGame } from "./known.js";
import { post } from "./outbox.js";
import { loseSeat, savedGame, saveGame, saveSeat } from "./seats.js";

const report = (problem) => notify(describeProblem(problem));

async function begin(takeSeats, signal, firstMove) {
  const screen = state.screen;
  if (screen.isStarting) return;
  update(screen, { isStarting: true });
  try {
    const seats = await takeSeats();
    seats.forEach(saveSeat);
    const [{ id: game, seat }] = seats;
    if (firstMove) post({ kind: "move", game, seat, move: firstMove, ply: 0 });
    if (!signal.aborted) go({ game });
  } finally {
    update(screen, { isStarting: false });
  }
}

/**
 * With a `partner`, which is a name or null, this browser takes the other seat too. A `firstMove`
 * is played as soon as the game exists.
 */
export function startGame(json, signal, { partner, firstMove } = {}) {
  // Asking again for the same game finds it, if only the answer was lost.
  const keys = (state.screen.keys ??= {});
  const key = (keys[JSON.stringify([json, partner])] ??= randomKey());
  return begin(
    async () => {
      const created = await ask("games", { json, key });
      if (partner === undefined) return [created];
      const joining = { json: { invite: created.invite, name: partner }, key: `${key}-partner` };
      const joined = await ask(`games/${created.id}/join`, joining).catch((problem) => {
        throw Object.assign(problem, { field: problem.field && "partner" });
      });
      return [created, joined];
    },
    signal,
    firstMove,
  );
}

/** Plays the computer again with the same board, seat and clock, and preselects this level. */
export function startAtLevel(before, level, signal) {
  const { game, rows, cols, rules, wild, start, players, clock } = before;
  notify("");
  remember("form", { ...recall("form"), level });
  const board = start ? { start } : { game, rows, cols, rules, wild };
  const index = players.findIndex((player) => !player.computer);
  if (clock) board.clock = { seconds: clock.seconds, increment: clock.increment };
  const json = { ...board, seat: index + 1, name: players[index].name, opponent: level };
  return startGame(json, signal).catch(report);
}

/** Offers the rematch of a game, or accepts it, for each seat that this browser had. */
export function startRematch(id, signal) {
  notify("");
  return begin(async () => {
    const seats = [];
    // If the answer is lost, the seat may be this browser's, and it must be able to ask again.
    saveGame(id, { wantsRematch: true });
    for (const token of Object.values(savedGame(id).tokens)) {
      const refused = (problem) => {
        if (problem.code === "seat_taken") saveGame(id, { wantsRematch: undefined });
        if (problem.code === "seat_moved") loseSeat(id, token);
        throw problem;
      };
      seats.push(await ask(`games/${id}/rematch`, { token }).catch(refused));
    }
    return seats;
  }, signal).catch(report);
}

/** Turns down the rematch that is on offer after a game. */
export function declineRematch(id) {
  notify("");
  const { tokens, state: game } = savedGame(id);
  const [token] = Object.values(tokens);
  return ask(`games/${id}/decline`, { token, json: { rematch: game.rematch } }).then(
    acceptGame,
    report,
  );
}
