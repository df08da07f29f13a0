// One puzzle of a theme: its `example`, or the one `after` another.

import { MAX_DIFFICULTY } from "../../choices.js";
import { question } from "../../net/questions.js";
import { addressOf } from "../../state/address.js";
import { progressIn, saveSolved } from "../../state/progress.js";
import { state } from "../../state/store.js";
import { recordWith, studyOf } from "../../study/source.js";
import { showScreen } from "../../widgets/dom.js";
import { howToMove } from "../../words/hosted.js";
import { sentence } from "../../words/names.js";
import { showExercise } from "./exercise.js";

export async function showPuzzle(signal) {
  const { puzzles: name, after } = state.place;
  const isExample = "example" in state.place;
  const themes = await question("puzzles/themes", { signal });
  const theme = themes.find((listed) => listed.theme === name);
  const puzzle = isExample && theme ? theme.example : await nextPuzzle(name, after, signal);
  if (!puzzle) return showEnd(theme);

  const study = await studyOf(puzzle.record, signal);
  const ply = study.replay.moves.length;
  const teacher = {
    judge: (moves) => question("puzzles/attempt", { json: { code: puzzle.code, moves }, signal }),
    hint: (moves) =>
      question("analysis/hint", { json: { record: recordWith(study, ply, moves) }, signal }),
    solved: () => isExample || saveSolved(puzzle),
  };
  const words = {
    heading: theme.title,
    task: sentence(puzzle.goal),
    introduction: isExample ? `${theme.introduction} ${howToMove(study.replay)}` : "",
    about: `Proven by the solver. The theme and the difficulty (${puzzle.difficulty} of ${MAX_DIFFICULTY}) are computed.`,
  };
  const start = "Start the puzzles";
  const onward = isExample
    ? { place: { puzzles: name, after: progressIn(name).last }, label: start, early: start }
    : { place: { puzzles: name, after: puzzle.id }, label: "Next puzzle" };
  showExercise({ study, ply, teacher, words, onward }, signal);
}

async function nextPuzzle(theme, after, signal) {
  const query = new URLSearchParams(after ? { theme, after } : { theme });
  try {
    return await question(`puzzles/next?${query}`, { signal });
  } catch (problem) {
    if (problem.status === 404 && after) return null;
    throw problem;
  }
}

function showEnd({ theme, title, count }) {
  const parts = showScreen("ending", title);
  parts.title.textContent = title;
  parts.detail.textContent = `That was the last one. You have solved ${progressIn(theme).solved.length} of ${count}.`;
  parts.again.href = addressOf({ puzzles: theme });
}
