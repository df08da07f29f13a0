// The screen that puzzles and lessons share.

import { showTable } from "../../board/table.js";
import { addressOf } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { Exercise } from "../../study/exercise.js";
import { placeOfRecord, recordWith } from "../../study/source.js";
import { setText } from "../../widgets/dom.js";
import { showHint } from "../../widgets/hint.js";
import { moveName, sentence } from "../../words/names.js";

const VERDICTS = { keeps: "Right. Go on.", solved: "Solved!", fails: "Not that one." };

/** `words` are the screen's {heading, task, introduction, about}; `onward` is the {place, label} that follows,
 * with an `early` label for one who has not solved it. */
export function showExercise({ study, ply, teacher, words, onward }, signal) {
  const exercise = new Exercise(study, ply, teacher, signal);
  const { parts, show } = showTable("exercise", words.heading, study, (move) =>
    exercise.play(move),
  );
  for (const [part, text] of Object.entries(words)) parts[part].textContent = text;
  parts.onward.href = addressOf(onward.place);
  parts.analyse.href = addressOf(placeOfRecord(recordWith(study, ply, [])));
  parts.hint.onclick = () => exercise.hint();
  parts.again.onclick = () => {
    exercise.tryAgain();
    parts.status.focus({ preventScroll: true });
  };

  render(() => {
    const { steps, queue, hint } = state.screen;
    const [{ isOpen }, { verdict, reason, refuted }] = [exercise, exercise.progress];
    const standing = show(steps, { pending: queue, isOpen, pointed: showHint(parts.advice, hint) });
    const asked = `${study.names[standing.player - 1]} to move`;
    setText(parts.status, queue.length ? "Checking…" : (VERDICTS[verdict] ?? asked));
    parts.status.dataset.verdict = queue.length ? "" : (verdict ?? "");
    setText(parts.reason, reason ? sentence(reason) : "");
    const [wrong, ...answer] = refuted?.map(moveName) ?? [];
    setText(parts.refutation, answer.length ? `${wrong} is refuted by ${answer.join(" ")}.` : "");
    parts.again.hidden = verdict !== "fails";
    parts.hint.hidden = !isOpen;
    parts.analyse.hidden = isOpen;
    parts.onward.classList.toggle("primary", verdict === "solved");
    setText(parts.onward, verdict === "solved" ? onward.label : (onward.early ?? "Skip"));
  }, signal);
}
