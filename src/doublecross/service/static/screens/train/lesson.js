// "Learn from your mistakes": the address lists the moves to `learn` from, and which it is `at`.

import { Problem } from "../../net/api.js";
import { search } from "../../net/questions.js";
import { listIn } from "../../state/address.js";
import { state } from "../../state/store.js";
import { recordWith, sourceOf, studyAt } from "../../study/source.js";
import { describeMove } from "../../words/commentary.js";
import { moveName, signed } from "../../words/names.js";
import { showExercise } from "./exercise.js";

const SECONDS = 25;

export async function showLesson(signal) {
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
    async judge([move]) {
      const [{ changed_result }, verdict] = [await mistake(), await verdictOn(move)];
      const savesTheResult = changed_result && verdict.changed_result === false;
      if (!verdict.mark)
        return {
          verdict: "solved",
          reason: `It is a best move, where ${moveName(played.move)} was not`,
        };
      if (savesTheResult)
        return {
          verdict: "solved",
          reason: `It saves the result. ${describeMove(study, { ...played, move }, verdict)}`,
        };
      return { verdict: "fails", reason: describeCost(verdict) };
    },
    async hint() {
      const { best_move: move, explanation } = await mistake();
      return { move, proven: true, reason: explanation };
    },
  };
  const words = {
    heading: `Mistake ${at} of ${numbers.length}`,
    task: `At move ${played.ply}, ${study.names[played.mover - 1]} played ${moveName(played.move)}. Find a better move.`,
  };
  const back = "Back to the review";
  const onward =
    at < numbers.length
      ? { place: { ...place, at: at + 1 }, label: "Next mistake" }
      : { place: { ...sourceOf(place), ply: played.ply }, label: back, early: back };
  showExercise({ study, ply, teacher, words, onward }, signal);
}

/** Says how far a move falls short, without giving the better one away. */
const describeCost = ({ upper, best_lower }) =>
  `That is worth ${signed(upper)} at most, and another move at least ${signed(best_lower)}`;
