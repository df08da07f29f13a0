// @ts-check
// How far this browser has come in the course, and in each theme of puzzles.

import { recall, remember } from "./storage.js";

/** @import { ListedPuzzle } from "payloads" */
/** @typedef {"solved" | "helped" | "failed"} Outcome */

const [THEME, LESSON, LEVEL] = ["puzzles.", "course.", "puzzle-level"];
/** @type {Outcome[]} */
export const OUTCOMES = ["solved", "helped", "failed"];
const LEVEL_CHANGE = { solved: 0.5, helped: 0, failed: -1 };

/**
 * The ids of a theme's puzzles by outcome. The second release stored only `solved`.
 * @param {string} theme
 * @returns {Record<Outcome, string[]>}
 */
function progressIn(theme) {
  const { solved = [], helped = [], failed = [] } = recall(THEME + theme) ?? {};
  return { solved, helped, failed };
}

/**
 * Nothing, if the puzzle has not been tried.
 * @param {ListedPuzzle} puzzle
 */
export function outcomeOf({ theme, id }) {
  const progress = progressIn(theme);
  return OUTCOMES.find((outcome) => progress[outcome].includes(id));
}

/**
 * A puzzle that was once solved stays so.
 * @param {ListedPuzzle} puzzle
 * @param {Outcome} outcome
 */
export function saveOutcome(puzzle, outcome) {
  if (outcomeOf(puzzle) === "solved") return;
  const progress = progressIn(puzzle.theme);
  for (const other of OUTCOMES) progress[other] = progress[other].filter((id) => id !== puzzle.id);
  progress[outcome].push(puzzle.id);
  remember(THEME + puzzle.theme, progress);
}

/** @returns {number} The difficulty that the mixed set aims at. */
export const mixedLevel = () => recall(LEVEL) ?? 1;

/**
 * A failure weighs twice a success, so the level settles where two puzzles in three are solved.
 * @param {Outcome} outcome
 * @param {number} highest
 */
export function adjustLevel(outcome, highest) {
  remember(LEVEL, Math.min(Math.max(mixedLevel() + LEVEL_CHANGE[outcome], 1), highest));
}

/** @param {string} lesson */
export const isDone = (lesson) => Boolean(recall(LESSON + lesson));

/** @param {string} lesson */
export const saveDone = (lesson) => remember(LESSON + lesson, true);
