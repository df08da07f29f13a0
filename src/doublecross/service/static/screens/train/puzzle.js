// One puzzle of a set. The address gives its `id`, or asks for the theme's `example`, for the
// puzzle `after` another, or for the `next` that is not solved.

import { MAX_DIFFICULTY } from "../../choices.js";
import { question } from "../../net/questions.js";
import { addressOf, go, idIn } from "../../state/address.js";
import { adjustLevel, outcomeOf, saveOutcome } from "../../state/progress.js";
import { state } from "../../state/store.js";
import { recordWith } from "../../study/source.js";
import { showScreen } from "../../widgets/dom.js";
import { showExercise, studyAgainstComputer } from "./exercise.js";
import { showLesson } from "./lesson.js";
import { FAILED, MIXED, isSolved, nextIn } from "./sets.js";
import { puzzleLists, showList } from "./themes.js";

const SET_TITLES = { [MIXED]: "Mixed puzzles", [FAILED]: "Failed puzzles" };
const SOLVED_AS = { helped: "Solved, with a hint.", failed: "Solved, on another try." };

export async function showPuzzle(signal) {
  const { place } = state;
  const { puzzles: set } = place;
  const [themes, all] = await puzzleLists(signal);
  const theme = themes.find((listed) => listed.theme === set);
  if (theme && "example" in place) return showIntroduction(theme, signal);
  if (theme && "list" in place) return showList(theme, all, signal);

  const isSet = set in SET_TITLES;
  if (!place.id && (isSet || (theme && "next" in place))) {
    const next = nextIn(set, all, place.next);
    if (!next) return showEnd(set, theme, all);
    return go({ puzzles: set, id: next.id }, {}, { replace: true });
  }
  const puzzle = await puzzleAt(place, signal);
  if (!puzzle) return showEnd(set, theme, all);
  const { title } = themes.find((listed) => listed.theme === puzzle.theme);
  const inTheme = all.filter((listed) => listed.theme === puzzle.theme);
  const number = inTheme.findIndex(({ id }) => id === puzzle.id) + 1;

  const study = await studyAgainstComputer(puzzle.record, signal);
  // To name the theme of a mixed puzzle would give its idea away.
  const words = ({ progress }) => ({
    heading: isSet && progress.verdict !== "solved" ? SET_TITLES[set] : title,
    about: `Proven by the solver. The theme and the difficulty (${puzzle.difficulty} of ${MAX_DIFFICULTY}) are computed.`,
  });
  const plan = {
    study,
    ply: 0,
    teacher: teacherOf(puzzle, study, set, signal),
    step: { text: puzzle.goal },
    words,
    get verdicts() {
      return { solved: SOLVED_AS[state.kept.outcome] ?? "Solved!" };
    },
    up: isSet
      ? { place: { puzzles: "" }, label: "Themes" }
      : { place: { puzzles: puzzle.theme, list: "" }, label: `${number} of ${inTheme.length}` },
    onward: {
      place: { puzzles: isSet ? set : puzzle.theme, next: puzzle.id },
      label: "Next puzzle",
    },
  };
  showExercise(plan, signal);
}

function teacherOf(puzzle, study, set, signal) {
  return {
    async judge(moves) {
      const json = { code: puzzle.code, moves };
      const answer = await question("puzzles/attempt", { json, signal });
      const { verdict, comparison, reason } = answer;
      if (verdict === "keeps") return { ...answer, step: { text: reason } };
      if (verdict === "solved" || !comparison) return answer;
      // The whole line is played, so that the board ends with the score that the reason gives.
      const marked = [{ boxes: comparison.boxes, words: "The boxes that decide" }];
      return { ...answer, refutation: comparison.line.slice(1), marked };
    },
    hint: (moves) =>
      question("analysis/hint", { json: { record: recordWith(study, 0, moves) }, signal }),
    record(outcome) {
      if (set === MIXED && !outcomeOf(puzzle)) adjustLevel(outcome, MAX_DIFFICULTY);
      saveOutcome(puzzle, outcome);
    },
  };
}

async function puzzleAt({ puzzles: theme, id, after }, signal) {
  if (id) return question(`puzzles/position/${idIn(id)}`, { signal });
  const query = new URLSearchParams(after ? { theme, after } : { theme });
  try {
    return await question(`puzzles/next?${query}`, { signal });
  } catch (problem) {
    if (problem.status === 404 && after) return null;
    throw problem;
  }
}

function showIntroduction({ theme, title, example }, signal) {
  const start = "Start the puzzles";
  const lesson = {
    path: `puzzles/themes/${theme}`,
    record: example.record,
    heading: title,
    up: { place: { puzzles: "" }, label: "Themes" },
    onward: { place: { puzzles: theme, next: "" }, label: start, early: start },
  };
  return showLesson(lesson, signal);
}

function showEnd(set, theme, all) {
  const title = theme?.title ?? SET_TITLES[set];
  const parts = showScreen("ending", title);
  const solved = all.filter((puzzle) => (!theme || puzzle.theme === set) && isSolved(puzzle));
  parts.title.textContent = title;
  parts.detail.textContent =
    set === FAILED
      ? "There is no other failed puzzle to try."
      : `That was the last one. You have solved ${solved.length} of ${theme?.count ?? all.length}.`;
  parts.again.hidden = !theme;
  parts.again.href = addressOf({ puzzles: set, list: "" });
}
