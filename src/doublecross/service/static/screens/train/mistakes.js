// "Learn from your mistakes": the address lists the moves to `learn` from, and which it is `at`.

import { Problem } from "../../net/api.js";
import { question, search } from "../../net/questions.js";
import { listIn } from "../../state/address.js";
import { state } from "../../state/store.js";
import { recordWith, sourceOf, studyAt } from "../../study/source.js";
import { moveName } from "../../words/names.js";
import { showExercise } from "./exercise.js";

const SECONDS = 25;

export async function showMistake(signal) {
  const { place } = state;
  const study = await studyAt(place, signal);
  const [numbers, at] = [listIn(place.learn), parseInt(place.at) || 1];
  const played = study.replay.moves[numbers[at - 1] - 1];
  if (!played) throw new Problem(400, { detail: "this game has no such move" });
  const ply = played.ply - 1;

  /** A review goes backwards, so its first verdict is the one on the move tried. */
  async function verdictOn(move) {
    let verdict;
    const json = { record: recordWith(study, ply, [move]), seconds: SECONDS };
    await search("review", json, signal, (finding) => {
      if (finding.type === "verdict") verdict = finding;
      return Boolean(verdict);
    });
    if (verdict?.number === played.ply && verdict.mark !== "unknown") return verdict;
    throw new Problem(400, { detail: `the solver could not judge ${moveName(move)} in time` });
  }

  let original;
  const mistake = async () => (original ??= await verdictOn(played.move));
  const teacher = {
    judge: async ([move]) => judged(await verdictOn(move), await mistake()),
    async hint() {
      const json = { record: recordWith(study, ply, []) };
      const hint = await question("analysis/hint", { json, signal });
      if (hint.proven) return hint;
      // A review searches for longer than a hint does.
      const { best_move: move, explanation } = await mistake();
      return { move, proven: true, reason: explanation };
    },
  };
  const step = {
    text: `At move ${played.ply}, ${study.names[played.mover - 1]} played ${moveName(played.move)}, which is marked in red. Find a better move.`,
    marked: [{ moves: [played.move], kind: "bad", words: "The move that was made" }],
  };
  const words = () => ({ heading: `Mistake ${at} of ${numbers.length}` });
  const up = { place: { ...sourceOf(place), ply: played.ply }, label: "The review" };
  const onward =
    at < numbers.length
      ? { place: { ...place, at: at + 1 }, label: "Next mistake" }
      : { place: up.place, label: "Back to the review" };
  showExercise({ study, ply, teacher, step, words, up, onward }, signal);
}

/** Compares the verdicts on the move tried and on the one made, and never names the best move. */
function judged(tried, made) {
  const name = moveName(made.move);
  if (!tried.mark) return { verdict: "solved", reason: `It is a best move, where ${name} was not` };
  const { sentence = "", line = [], boxes = [] } = tried.reason ?? {};
  if (made.changed_result && tried.changed_result === false)
    return {
      verdict: "solved",
      reason: `It saves the result, though not by the most. ${sentence}`,
    };
  const isBetter = tried.lower > made.upper;
  return {
    verdict: isBetter ? "better" : "fails",
    reason: isBetter ? `It beats ${name}, and another move beats both. ${sentence}` : sentence,
    refutation: line.slice(1),
    marked: [{ boxes, words: "The boxes that decide" }],
  };
}
