// @ts-check
// The evaluation bar. The players' colours fill only what is proven, and an estimate is violet.

import { roughly } from "../words/commentary.js";
import { isBoxes, signed } from "../words/names.js";
import { setText } from "./dom.js";

/** @import { Estimate, MoveResult, Replay, Value } from "payloads" */
/** @typedef {{value?: Value, estimate?: Estimate, searching?: boolean}} Found */

/**
 * The least and the most by which the first player finishes ahead, and how well that is known.
 * @param {MoveResult} standing
 * @param {Found} found
 * @returns {{kind: "proven" | "estimated" | "unknown" | "waiting", low: number, high: number}}
 */
function outlook({ is_over, scores, winner, player }, { value, estimate, searching }) {
  const sign = player === 1 ? 1 : -1;
  if (is_over) {
    const lead = scores ? scores[0] - scores[1] : [0, 1, -1][winner ?? 0];
    return { kind: "proven", low: lead, high: lead };
  }
  if (value && value.winner !== null) {
    const ends = [sign * value.lower, sign * value.upper];
    return { kind: "proven", low: Math.min(...ends), high: Math.max(...ends) };
  }
  if (estimate?.has_opinion)
    return { kind: "estimated", low: sign * estimate.margin, high: sign * estimate.margin };
  return { kind: searching && !estimate ? "waiting" : "unknown", low: 0, high: 0 };
}

/**
 * @param {HTMLElement} bar
 * @param {{replay: Replay, names: string[], marks: string[]}} study
 * @param {MoveResult} standing
 * @param {Found} found
 */
export function showEvaluation(bar, { replay, names, marks }, standing, found) {
  const { kind, low, high } = outlook(standing, found);
  const most = isBoxes(replay) ? ((replay.rows ?? 2) - 1) * ((replay.cols ?? 2) - 1) : 1;
  // A lead of a few boxes decides a game, so the scale is widest near the middle.
  const share = (/** @type {number} */ lead) =>
    50 + (50 * Math.tanh((2 * lead) / most)) / Math.tanh(2);
  const lead = Math.round(Math.min(Math.abs(low), Math.abs(high)));
  const leader = lead ? (low > 0 ? 1 : 2) : 0;
  const isBound = low !== high;
  const by = isBoxes(replay) ? ` by ${isBound ? "at least " : ""}${lead}` : "";
  const ahead = leader ? `${names[leader - 1]} ahead${by}` : "level";
  const [text, words] = {
    proven: [isBound ? `≥${lead}` : signed(lead), `proven, ${ahead}`],
    estimated: [roughly(lead), `estimated, ${ahead}`],
    unknown: ["?", "the engine cannot tell who is ahead"],
    waiting: ["…", "searching"],
  }[kind];
  Object.assign(bar.dataset, { kind, leader });
  bar.setAttribute("aria-label", `Evaluation: ${words}`);
  setText(bar.querySelector("b"), leader ? `${marks[leader - 1]} ${text}` : text);
  // Between two positions the bar keeps its length, so that it glides to the next value.
  if (kind === "waiting") return;
  bar.style.setProperty("--first-share", `${share(low)}%`);
  bar.style.setProperty("--second-share", `${100 - share(high)}%`);
}
