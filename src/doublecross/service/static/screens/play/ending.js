// @ts-check
// The end of a hosted game: its result, and what to do next.

import { nextLevel } from "../../games/levels.js";
import { isOfferedRematch, isRematchTaken, isSeated, savedGame } from "../../games/seats.js";
import { declineRematch, startAtLevel, startRematch } from "../../games/starting.js";
import { roomOf } from "../../rooms/saved.js";
import { render, state } from "../../state/store.js";
import { classes, setText } from "../../widgets/dom.js";
import { onlySeat } from "../../words/hosted.js";

/** @import { State } from "payloads" */

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function showEnding(parts, id, signal) {
  parts.rematch.onclick = () => startRematch(id, signal);
  parts.decline.onclick = () => declineRematch(id);
  parts.review.setAttribute("href", `#review=${id}`);
  parts.download.setAttribute("href", `api/games/${id}/record`);
  render(() => {
    const game = /** @type {Record<string, State>} */ (state.games)[id];
    if (!game) return;
    drawResult(parts, game);
    drawNextSteps(parts, game, signal);
  }, signal);
}

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {State} game
 */
function drawResult(parts, { is_over, winner, scores, reason }) {
  parts.headline.className = classes({
    headline: true,
    result: is_over,
    [`player-${winner}`]: winner,
  });
  const hasFinalScore = is_over && scores && !reason;
  setText(parts.finalScore, hasFinalScore ? scores.toSorted((a, b) => b - a).join("–") : "");
}

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {State} game
 * @param {AbortSignal} signal
 */
function drawNextSteps(parts, game, signal) {
  const { id, rematch } = game;
  const saved = savedGame(id);
  parts.afterwards.hidden = !game.is_over;
  parts.home.hidden = !game.is_declined;

  const hasWon = game.is_over && game.winner === onlySeat(saved.tokens);
  const level = hasWon ? nextLevel(game) : undefined;
  parts.harder.hidden = !level;
  setText(parts.harder, `Play level ${level}`);
  parts.harder.onclick = () => startAtLevel(game, level, signal);

  const mayPlayRematch =
    isSeated(id) && !roomOf(id) && !game.rematch_is_over && !isRematchTaken(saved);
  const onward = isSeated(rematch) ? "Go to the rematch" : "Accept the rematch";
  parts.rematch.hidden = !mayPlayRematch;
  parts.rematch.classList.toggle("primary", !level);
  setText(parts.rematch, rematch ? onward : "Rematch");
  parts.decline.hidden = !isOfferedRematch(saved);
  parts.next.hidden = mayPlayRematch || !rematch;
  parts.next.setAttribute("href", `#game=${rematch}`);
  setText(parts.next, game.rematch_is_over ? "See how the rematch ended" : "Watch the rematch");
}
