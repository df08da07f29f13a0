// The games in which this browser has a seat.

import { linkTo } from "../state/address.js";
import { forget, namesUnder, recall, remember } from "../state/storage.js";

const GAME = "game.";

/** `tokens` are by seat, `state` is as last seen, and `isGone` says that the server has lost it. */
export const savedGame = (id) => ({ id, tokens: {}, ...recall(GAME + id) });

export const isSeated = (id) => Object.keys(savedGame(id).tokens).length > 0;

export const saveGame = (id, changes) => remember(GAME + id, { ...savedGame(id), ...changes });

export const forgetGame = (id) => forget(GAME + id);

export function saveSeat({ id, seat, token, invite }) {
  const { tokens, invitation } = savedGame(id);
  saveGame(id, {
    tokens: { ...tokens, [seat]: token },
    invitation: invite ? linkTo({ game: id, invite }) : invitation,
    seen: Date.now(),
  });
}

/** Gives up the seat that has this token, since another device has taken it over. */
export function loseSeat(id, token) {
  const kept = Object.entries(savedGame(id).tokens).filter(([, held]) => held !== token);
  saveGame(id, { tokens: Object.fromEntries(kept), wasMoved: true });
}

/** Keeps what the list of games shows. */
export function saveSummary(game) {
  if (!isSeated(game.id)) return;
  const bulk = { moves: undefined, movers: undefined, owners: undefined, given: undefined };
  saveGame(game.id, { state: { ...game, ...bulk }, isGone: undefined });
}

export const allSaved = () => namesUnder(GAME).map(savedGame);

export const listedGames = () =>
  allSaved()
    .filter((saved) => isSeated(saved.id))
    .sort((a, b) => b.seen - a.seen);

/** Whether the rematch has both its players, and this browser has not even asked to be one. */
export const isRematchTaken = ({ state, wantsRematch }) =>
  Boolean(state?.rematch_is_accepted) && !isSeated(state.rematch) && !wantsRematch;

/** Whether the opponent has offered a rematch that this browser has yet to take up. */
export function isOfferedRematch(saved) {
  const { state, tokens } = saved;
  const by = state?.rematch_offered_by;
  const isOpen = Boolean(state?.rematch && by) && !state.rematch_is_over && !isRematchTaken(saved);
  return isOpen && !(by in tokens) && !isSeated(state.rematch);
}
