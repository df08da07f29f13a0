// What the solver has found, in sentences.

import { capitalised, countOf, isBoxes, letterOf, moveName, resultOf, signed } from "./names.js";

export function describeValue(replay, standing, found) {
  const letter = (player) => player && letterOf(replay, player);
  const { player, winner } = standing;
  if (standing.is_over) return capitalised(resultOf(replay, letter(winner), { verb: "won" }));
  const toMove = `${letter(player)} to move`;
  if (!found.value) return `${toMove}: ${found.searching ? "searching…" : "unproven"}`;
  const { exact, lower, result } = found.value;
  if (!exact) return `${toMove}: ${result ?? "unproven"}`;
  const by = isBoxes(replay) ? Math.abs(lower) : null;
  return `${toMove}: ${resultOf(replay, letter(found.value.winner), { by })}`;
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
  if (!verdict.mark) return `${played}, a best move.`;
  const isExact = verdict.boxes_lost !== null;
  const lost = countOf(verdict.best_lower - verdict.upper, "box", "boxes");
  const cost = verdict.changed_result
    ? "changed the result"
    : `lost ${isExact ? "" : "at least "}${lost}`;
  const [atMost, atLeast] = isExact ? ["", ""] : ["at most ", "at least "];
  const values = `It is worth ${atMost}${signed(verdict.upper)}, and ${moveName(verdict.best_move)} ${atLeast}${signed(verdict.best_lower)}.`;
  return `${played}, which ${cost}. ${values} ${verdict.explanation ?? ""}`;
}
