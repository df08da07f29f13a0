// The screen that lessons, puzzles and a game's mistakes share.

import { showTable } from "../../board/table.js";
import { addressOf } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { Exercise } from "../../study/exercise.js";
import { placeOfRecord, recordWith, studyOf } from "../../study/source.js";
import { setAvailable, setText } from "../../widgets/dom.js";
import { hintLabel, hintMarks, isWhole, showHint } from "../../widgets/hint.js";
import { sentence } from "../../words/names.js";

const VERDICTS = {
  keeps: "Right.",
  solved: "Solved!",
  better: "Better, but not best.",
  fails: "Not that one.",
};

/** The study of a position in which the visitor is to move, against the computer. */
export async function studyAgainstComputer(record, signal) {
  const players = record.start?.player === 2 ? ["Computer", "You"] : ["You", "Computer"];
  return studyOf({ ...record, players }, signal);
}

/**
 * `step` is the first {text, marked}, which the teacher's answers may replace. `words` gives the
 * screen's {heading, about} as they now stand, and `verdicts` replaces some of the usual ones.
 * `up` and `onward` are each a {place, label}: the list that this belongs to, and what follows,
 * with an `early` label for one who has not solved it.
 */
export function showExercise(plan, signal) {
  const { study, ply, teacher, words, up, onward } = plan;
  const exercise = new Exercise(study, ply, teacher, signal);
  const { parts, show } = showTable("exercise", words(exercise).heading, study, (move) =>
    exercise.play(move),
  );
  parts.root.classList.toggle("lesson", Boolean(plan.isLesson));
  parts.up.textContent = up.label;
  parts.up.href = addressOf(up.place);
  parts.onward.href = addressOf(onward.place);
  parts.analyse.href = addressOf(placeOfRecord(recordWith(study, ply, [])));
  parts.hint.onclick = () => exercise.hint();
  parts.again.onclick = () => {
    exercise.tryAgain();
    parts.status.focus({ preventScroll: true });
  };

  let said;
  render(() => {
    const { steps, queue, hint } = state.screen;
    const { isOpen, isOver, progress } = exercise;
    show(steps, {
      pending: queue,
      isOpen,
      pointed: showHint(parts.advice, hint),
      marked: [...marksOf(exercise, plan), ...hintMarks(hint)],
    });
    for (const [part, text] of Object.entries(words(exercise))) setText(parts[part], text);
    drawVerdict(parts, exercise, plan);
    const isSolved = progress.verdict === "solved";
    parts.again.hidden = !progress.refuted;
    parts.hint.hidden = isOver;
    setText(parts.hint, state.screen.isHinting ? "Thinking…" : hintLabel(hint));
    setAvailable(parts.hint, isOpen && !isWhole(hint));
    parts.analyse.hidden = !isOver || Boolean(plan.isLesson);
    parts.onward.classList.toggle("primary", isSolved);
    setText(parts.onward, isSolved ? onward.label : (onward.early ?? "Skip"));
    // The page moves only if a text is too long for the room that is kept for it.
    const answer = parts.reason.textContent + parts.advice.textContent;
    if (answer && answer !== said) parts.message.scrollIntoView({ block: "nearest" });
    said = answer;
  }, signal);
}

/** One text has the room at a time: why the exercise is over, or a hint, or else the task. */
function drawVerdict(parts, { progress, isOver }, { step, verdicts, isLesson }) {
  const { verdict, reason } = progress;
  const isChecking = state.screen.queue.length > 0 && !isLesson;
  setText(parts.status, isChecking ? "Checking…" : ({ ...VERDICTS, ...verdicts }[verdict] ?? ""));
  parts.status.dataset.verdict = isChecking ? "" : (verdict ?? "");
  setText(parts.reason, isOver && reason ? sentence(reason) : "");
  const hasRoom = !isOver && (isLesson || !state.screen.hint);
  setText(parts.task, hasRoom ? (progress.step ?? step).text : "");
}

function marksOf({ progress, isOver, isUnfolding }, { step }) {
  const { refuted, marked = [], verdict } = progress;
  if (verdict === "fails")
    return [...marked, { moves: [refuted[0]], kind: "bad", words: "The wrong move" }];
  return isOver || isUnfolding ? marked : ((progress.step ?? step).marked ?? []);
}
