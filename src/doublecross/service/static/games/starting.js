// Begins a game and opens it. This never waits in the outbox: a game that could not be begun must
// not turn up later.

import { ask, randomKey } from "../net/api.js";
import { go } from "../state/address.js";
import { notify, state, update } from "../state/store.js";
import { describeProblem } from "../words/problems.js";
import { savedGame, saveSeat } from "./seats.js";

async function begin(takeSeats, signal) {
  const screen = state.screen;
  if (screen.isStarting) return;
  update(screen, { isStarting: true });
  try {
    const seats = await takeSeats();
    seats.forEach(saveSeat);
    if (!signal.aborted) go({ game: seats[0].id });
  } finally {
    update(screen, { isStarting: false });
  }
}

/** With a `partner`, which is a name or null, this browser takes the other seat too. */
export function startGame(json, partner, signal) {
  // Asking again for the same game finds it, if only the answer was lost.
  const keys = (state.screen.keys ??= {});
  const key = (keys[JSON.stringify([json, partner])] ??= randomKey());
  return begin(async () => {
    const created = await ask("games", { json, key });
    if (partner === undefined) return [created];
    const joining = { json: { invite: created.invite, name: partner }, key: `${key}-partner` };
    const joined = await ask(`games/${created.id}/join`, joining).catch((problem) => {
      throw Object.assign(problem, { field: problem.field && "partner" });
    });
    return [created, joined];
  }, signal);
}

/** Offers the rematch of a game, or accepts it, for each seat that this browser had. */
export function startRematch(id, signal) {
  notify("");
  return begin(async () => {
    const seats = [];
    for (const token of Object.values(savedGame(id).tokens))
      seats.push(await ask(`games/${id}/rematch`, { token }));
    return seats;
  }, signal).catch((problem) => notify(describeProblem(problem)));
}
