// What the solver has found, in sentences.

import { countOf, isBoxes, letterOf, moveName, signed } from "./words.js";

export function describeValue(replay, standing, found) {
  const letter = (player) => letterOf(replay, player);
  const { player, winner } = standing;
  if (standing.is_over)
    return winner ? `${letter(winner)} won` : isBoxes(replay) ? "A tie" : "A draw";
  const toMove = `${letter(player)} to move`;
  if (!found.value) return `${toMove}: ${found.searching ? "searching…" : "unproven"}`;
  const { exact, lower, upper } = found.value;
  const ahead = lower > 0 ? player : upper < 0 ? 3 - player : null;
  if (!exact) return `${toMove}: ${ahead ? `${letter(ahead)} wins, margin unproven` : "unproven"}`;
  if (!ahead) return `${toMove}: ${isBoxes(replay) ? "a tie" : "a draw"}`;
  return `${toMove}: ${letter(ahead)} wins${isBoxes(replay) ? ` by ${Math.abs(lower)}` : ""}`;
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
