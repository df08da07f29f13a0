// @ts-check
// Which puzzle comes next in a set: a theme, the `mixed` set, or those that were `failed`.

import { mixedLevel, outcomeOf } from "../../state/progress.js";

/** @import { ListedPuzzle } from "payloads" */

export const [MIXED, FAILED] = ["mixed", "failed"];

/** @param {ListedPuzzle} puzzle */
const isNew = (puzzle) => !outcomeOf(puzzle);
/** @param {ListedPuzzle} puzzle */
export const isSolved = (puzzle) => outcomeOf(puzzle) === "solved";
/** @param {ListedPuzzle} puzzle */
export const isFailed = (puzzle) => outcomeOf(puzzle) === "failed";

/**
 * The puzzles that follow an index, and then those before it.
 * @param {ListedPuzzle[]} puzzles
 * @param {number} index
 */
const around = (puzzles, index) => [...puzzles.slice(index + 1), ...puzzles.slice(0, index + 1)];

/**
 * A puzzle that is not solved, and if possible not tried. There is none once the set is finished.
 * @param {string} set
 * @param {ListedPuzzle[]} all
 * @param {string} [current] The id of the one that is being left.
 */
export function nextIn(set, all, current) {
  const puzzles = [MIXED, FAILED].includes(set) ? all : all.filter(({ theme }) => theme === set);
  const at = puzzles.findIndex(({ id }) => id === current);
  const from = at < 0 && set !== FAILED ? puzzles.findLastIndex((puzzle) => !isNew(puzzle)) : at;
  const unsolved = around(puzzles, from).filter((each) => each.id !== current && !isSolved(each));
  if (set === FAILED) return unsolved.find(isFailed);
  const choices = unsolved.some(isNew) ? unsolved.filter(isNew) : unsolved;
  return set === MIXED ? suited(choices, all, puzzles[at]) : choices[0];
}

/**
 * One near the player's level. It tends to change the theme, and to bring up those that go badly.
 * @param {ListedPuzzle[]} choices
 * @param {ListedPuzzle[]} all
 * @param {ListedPuzzle} [last]
 */
function suited(choices, all, last) {
  const [level, failed] = [mixedLevel(), all.filter(isFailed)];
  /** @param {ListedPuzzle} puzzle */
  function misfit({ theme, difficulty }) {
    const weakness = failed.filter((other) => other.theme === theme).length / (failed.length + 1);
    return Math.abs(difficulty - level) + Number(theme === last?.theme) - weakness + Math.random();
  }
  const rated = choices.map((puzzle) => ({ puzzle, misfit: misfit(puzzle) }));
  return rated.sort((a, b) => a.misfit - b.misfit).at(0)?.puzzle;
}
