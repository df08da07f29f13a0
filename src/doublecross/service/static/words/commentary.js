// What the solver has found, in sentences.

import { capitalised, countOf, isBoxes, letterOf, moveName, resultOf, signed } from "./names.js";

export function describeValue(replay, standing, found) {
  const letter = (player) => player && letterOf(replay, player);
  const { player, winner } = standing;
  if (standing.is_over) return capitalised(resultOf(replay, letter(winner), { verb: "won" }));
  const toMove = `${letter(player)} to move`;
  if (!found.value) return `${toMove}: ${found.searching ? "searching…" : "unproven"}`;
  const { exact, lower, upper } = found.value;
  const ahead = lower > 0 ? player : upper < 0 ? 3 - player : null;
  const margin = exact && isBoxes(replay) ? Math.abs(lower) : null;
  const result = resultOf(replay, letter(ahead), { by: margin });
  return `${toMove}: ${exact ? result : ahead ? `${result}, margin unproven` : "unproven"}`;
}

export function describePosition(replay, standing, { value, chains }) {
  if (standing.is_over) return "";
  const lengths = (loops) =>
    chains
      .filter((chain) => chain.is_loop === loops)
      .map((chain) => chain.boxes.length)
      .sort((a, b) => a - b);
  const notes = [
    ["Chains", lengths(false)],
    ["Loops", lengths(true)],
  ]
    .filter(([, found]) => found.length)
    .map(([kind, found]) => `${kind}: ${found.join(", ")}.`);
  if (value?.exact) notes.unshift(`Proven. Best move: ${moveName(value.move)}.\n`);
  else if (value) notes.unshift(`From ${signed(value.lower)} to ${signed(value.upper)}.\n`);
  return notes.join(" ").trimEnd();
}

export function describeMove(replay, { ply, move, mover }, verdict) {
  const played = `${ply}. ${letterOf(replay, mover)} played ${moveName(move)}`;
  if (!verdict || verdict.mark === "unknown") return `${played}: unproven.`;
  if (!verdict.boxes_lost) return `${played}, a best move.`;
  const cost = verdict.changed_result
    ? "changed the result"
    : `lost ${countOf(verdict.boxes_lost, "box", "boxes")}`;
  const values = `It is worth ${signed(verdict.value)}, and ${moveName(verdict.best_move)} ${signed(verdict.best_value)}.`;
  return `${played}, which ${cost}. ${values} ${verdict.explanation ?? ""}`;
}
