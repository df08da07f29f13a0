// What is written on an open move. An estimate differs from a proof in sign, shape and colour.

import { roughly } from "../words/commentary.js";
import { moveName, signed } from "../words/names.js";

/** A move that the engine has not rated stays bare. */
export function notesFor({ value, values, estimate }) {
  const rated = estimate?.has_opinion ? estimate.candidates : [];
  const margins = new Map(rated.map(({ move, margin }) => [moveName(move), margin]));
  return (name) => {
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
