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

/** How much of the value is proven. Bounds that rule nothing out are not worth a sentence. */
export function describeProof({ names }, { is_over, player }, { value }) {
  if (is_over || !value) return "";
  if (value.winner !== null) return "Proven, with best play on both sides.";
  const unbeaten = value.lower === 0 ? player : value.upper === 0 && 3 - player;
  return unbeaten ? `It is proven that ${names[unbeaten - 1]} need not lose.` : "";
}

const OUTCOMES = { "-1": "loses", 0: "draws", 1: "wins" };

export function describeMove({ replay, names }, { ply, move, mover }, verdict) {
  const played = `${ply}. ${names[mover - 1]} played ${moveName(move)}`;
  if (!verdict || verdict.mark === "unknown") return `${played}: unproven.`;
  if (!verdict.mark) return `${played}, a best move.`;
  const better = moveName(verdict.best_move);
  if (!isBoxes(replay))
    return `${played}, which ${OUTCOMES[verdict.upper]}, where ${better} ${OUTCOMES[verdict.best_lower]}.`;
  if (verdict.changed_result) return `${played}, which changed the result.`;
  const lost = countOf(verdict.best_lower - verdict.upper, "box", "boxes");
  return `${played}, which lost ${verdict.boxes_lost === null ? "at least " : ""}${lost}.`;
}

/** What a mistake and the better move are worth to their player. */
export function describeWorths({ replay }, { upper, best_lower, value, best_value }) {
  if (!isBoxes(replay)) return [OUTCOMES[upper], OUTCOMES[best_lower]];
  return [
    `worth ${value === null ? "at most " : ""}${signed(upper)}`,
    `worth ${best_value === null ? "at least " : ""}${signed(best_lower)}`,
  ];
}

/** A player's accuracy as a headline, and what it rests on. */
export function describeAccuracy({ percent, moves, solved, mistakes }) {
  const count = mistakes.length ? countOf(mistakes.length, "mistake") : "No mistake";
  if (percent === null) return ["Accuracy –", mistakes.length ? count : "No move solved"];
  const among = solved < moves ? `, ${solved}/${moves} solved` : ` in ${countOf(moves, "move")}`;
  return [`Accuracy ${percent}%`, count + among];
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

/** Nothing, but at the last position of a game that was resigned or lost on time. */
export function describeResignation({ record, replay, names }, standing) {
  const { resigned, moves, start } = replay;
  const late = record.result?.reason === "time" && record.result.winner && 3 - record.result.winner;
  const loser = resigned || late;
  if (!loser || standing !== (moves.at(-1) ?? start)) return "";
  return `${names[loser - 1]} ${late ? "ran out of time" : "resigned"}, so ${names[2 - loser]} won`;
}
