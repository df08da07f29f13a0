// @ts-check
// A lesson, which the service referees: one of the course, or the introduction to a theme.

import { question } from "../../net/questions.js";
import { state } from "../../state/store.js";
import { showExercise, studyAgainstComputer } from "./exercise.js";

/** @import { GameRecord, LessonProgress, LessonStep } from "payloads" */
/** @typedef {{place: object, label: string, early?: string}} Link */

/**
 * @param {object} lesson
 * @param {string} lesson.path The route that referees it.
 * @param {GameRecord} lesson.record
 * @param {string} lesson.heading
 * @param {Link} lesson.up
 * @param {Link} lesson.onward
 * @param {() => void} [lesson.onDone]
 * @param {AbortSignal} signal
 */
export async function showLesson({ path, record, heading, up, onward, onDone }, signal) {
  /** @type {(moves: number[][]) => Promise<LessonProgress>} */
  const after = (moves) => question(path, { json: { moves }, signal });
  const [study, { step }] = await Promise.all([studyAgainstComputer(record, signal), after([])]);
  const teacher = {
    /** @param {number[][]} moves */
    async judge(moves) {
      const progress = await after(moves);
      if (progress.verdict === "solved") onDone?.();
      return progress;
    },
    hint() {
      /** @type {{progress?: {step?: LessonStep}}} */
      const { progress } = state.kept;
      const move = (progress?.step ?? step)?.right_moves[0];
      return { move, proven: true, text: "Try the move that is now green." };
    },
  };
  const verdicts = { keeps: "", solved: "Done." };
  const words = () => ({ heading });
  showExercise(
    { study, ply: 0, teacher, step, words, verdicts, up, onward, isLesson: true },
    signal,
  );
}
