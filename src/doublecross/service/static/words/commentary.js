// What the engine has found, in sentences. A proof and an estimate never share one.

import {
  capitalised,
  countOf,
  isBoxes,
  moveName,
  resultOf,
  signed,
  toMove,
  verbFor,
} from "./names.js";

export function describeValue({ replay, names }, standing, found) {
  const nameOf = (player) => player && names[player - 1];
  const { player, winner } = standing;
  if (standing.is_over) {
    const result = resultOf(replay, nameOf(winner), { verb: "won" });
    return winner ? result : capitalised(result);
  }
  const turn = toMove(nameOf(player));
  if (!found.value) return `${turn}: ${found.searching ? "searching…" : "unproven"}`;
  const { exact, lower, upper } = found.value;
  if (found.value.winner === null) return `${turn}: unproven`;
  const least = Math.min(Math.abs(lower), Math.abs(upper));
  const by = isBoxes(replay) && `${exact ? "" : "at least "}${least}`;
  return `${turn}: ${resultOf(replay, nameOf(found.value.winner), { by })}`;
}

export function describePosition(standing, { value, chains }) {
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
  else if (value)
    notes.unshift(`Proven to lie from ${signed(value.lower)} to ${signed(value.upper)}.\n`);
  return notes.join(" ").trimEnd();
}

const OUTCOMES = { "-1": "loses", 0: "draws", 1: "wins" };

export function describeMove({ replay, names }, { ply, move, mover }, verdict) {
  const played = `${ply}. ${names[mover - 1]} played ${moveName(move)}`;
  if (!verdict || verdict.mark === "unknown") return `${played}: unproven.`;
  if (!verdict.mark) return `${played}, a best move.`;
  const better = moveName(verdict.best_move);
  if (!isBoxes(replay))
    return `${played}, which ${OUTCOMES[verdict.upper]}, where ${better} ${OUTCOMES[verdict.best_lower]}. ${verdict.explanation ?? ""}`;
  const isExact = verdict.boxes_lost !== null;
  const lost = countOf(verdict.best_lower - verdict.upper, "box", "boxes");
  const cost = verdict.changed_result
    ? "changed the result"
    : `lost ${isExact ? "" : "at least "}${lost}`;
  const [atMost, atLeast] = isExact ? ["", ""] : ["at most ", "at least "];
  const values = `It is worth ${atMost}${signed(verdict.upper)}, and ${better} is worth ${atLeast}${signed(verdict.best_lower)}.`;
  return `${played}, which ${cost}. ${values} ${verdict.explanation ?? ""}`;
}

export const roughly = (margin) => `≈${signed(Math.round(margin))}`;

export function describeEstimate({ replay, names }, { player }, { value, estimate }) {
  if (!estimate || value?.exact) return "";
  if (!estimate.has_opinion) return "The engine cannot yet tell which moves are better.";
  const margin = Math.round(estimate.margin);
  const leader = names[(margin > 0 ? player : 3 - player) - 1];
  const by = isBoxes(replay) ? ` by about ${Math.abs(margin)}` : "";
  const outlook = margin ? `${leader} ${verbFor(leader, "end")} ahead${by}` : "about level";
  return `Estimate: ${outlook}. The engine would play ${moveName(estimate.move)}.`;
}

export const describeDoubt = (verdict) =>
  verdict?.mark === "unknown" && verdict.doubt && verdict.likely_best_move
    ? `Estimate: ${moveName(verdict.move)} looks doubtful, and ${moveName(verdict.likely_best_move)} better.`
    : "";

/** Nothing, but at the last position of a resigned game. */
export function describeResignation({ replay, names }, standing) {
  const { resigned, moves, start } = replay;
  if (!resigned || standing !== (moves.at(-1) ?? start)) return "";
  return `${names[resigned - 1]} resigned, so ${names[2 - resigned]} won`;
}
