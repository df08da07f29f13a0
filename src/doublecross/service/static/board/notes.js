// What is written on an open move. An estimate differs from a proof in sign, shape and colour.

import { roughly } from "../words/commentary.js";
import { moveName, signed } from "../words/names.js";

/**
 * `mistake` is the verdict on the move just played, if there was a better one. A move that the
 * engine has not rated stays bare.
 */
export function notesFor({ value, values, estimate }, mistake) {
  const rated = estimate?.has_opinion ? estimate.candidates : [];
  const margins = new Map(rated.map(({ move, margin }) => [moveName(move), margin]));
  return (name) => {
    if (mistake && name === moveName(mistake.best_move)) {
      const worth = signed(mistake.best_lower);
      const [atLeast, sign] = mistake.best_value === null ? ["at least ", "≥"] : ["", ""];
      const words = `worth ${atLeast}${worth} instead of ${moveName(mistake.move)}`;
      return { text: `↶${sign}${worth}`, kind: "better", words };
    }
    if (values.has(name)) {
      const [text, isBest] = [signed(values.get(name)), values.get(name) === value?.lower];
      return { text, kind: isBest ? "best" : "", words: `worth ${text}${isBest ? ", best" : ""}` };
    }
    if (!margins.has(name)) return null;
    const text = roughly(margins.get(name));
    const isLiked = !value?.exact && name === moveName(estimate.move);
    const kind = isLiked ? "estimated liked" : "estimated";
    return { text, kind, isEstimate: true, words: `estimated at ${text}` };
  };
}
