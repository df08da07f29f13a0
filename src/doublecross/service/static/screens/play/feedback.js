// @ts-check
// Tells of what has just happened in a hosted game: by a sound, and in words for a screen reader.

import { savedGame } from "../../games/seats.js";
import { announce } from "../../widgets/dom.js";
import { playSound } from "../../widgets/sound.js";
import { namesIn, outcomeOf } from "../../words/hosted.js";
import { moveName } from "../../words/names.js";

/** @import { State } from "payloads" */

/** Returns a function that is given the game and its status each time that they are drawn. */
export function feedback() {
  /** @type {{ game: State, status: string } | undefined} */
  let last;
  /** @type {(game: State, status: string) => void} */
  return (game, status) => {
    if (last) tellOfChanges(last.game, game);
    if (status !== last?.status || game.ply !== last.game.ply) announce(status);
    last = { game, status };
  };
}

/**
 * @param {State} before
 * @param {State} game
 */
function tellOfChanges(before, game) {
  const { tokens } = savedGame(game.id);
  const names = namesIn(game, tokens);
  for (let ply = before.ply; ply < game.ply; ply++)
    announce(`${names[game.movers[ply] - 1]} played ${moveName(game.moves[ply])}.`);
  if (String(game.scores) !== String(before.scores))
    announce(`Score ${game.scores?.join(" to ")}.`);

  if (game.is_over && !before.is_over) playSound(outcomeOf(game, tokens));
  else if (game.owners.length > before.owners.length) playSound("box");
  else if (game.ply > before.ply) playSound("line");
}
