// How far this browser has come in each theme of puzzles.

import { recall, remember } from "./storage.js";

const THEME = "puzzles.";

/** `solved` lists ids, and the theme goes on after the puzzle `last`. */
export const progressIn = (theme) => ({ solved: [], last: null, ...recall(THEME + theme) });

export function saveSolved({ theme, id }) {
  const { solved } = progressIn(theme);
  remember(THEME + theme, { solved: [...new Set([...solved, id])], last: id });
}
