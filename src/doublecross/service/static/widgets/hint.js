// A hint has steps: the idea, the place and the move. `shown` counts those that were asked for, and
// a hint without steps is given whole.

import { moveName, sentence } from "../words/names.js";
import { setText } from "./dom.js";

const stepOf = (hint) => hint?.steps?.[hint.shown - 1];

/** Whether the hint names its move, so that there is no more to ask for. */
export const isWhole = (hint) => Boolean(hint) && (stepOf(hint)?.step ?? "move") === "move";

/** The same hint, with one more step shown. */
export const stepOn = (hint) => ({ ...hint, shown: (hint.shown ?? 0) + 1 });

/** What the button that asks for the next step says. */
export const hintLabel = (hint) =>
  ({ idea: "Show where", place: "Show move" })[stepOf(hint)?.step] ?? "Hint";

/** Writes a hint out, if there is one, and returns the move that the board should point at. */
export function showHint(element, hint) {
  const kind = hint?.proven ? "proven" : "guessed";
  element.className = `hint ${kind}`;
  setText(element, hint ? hintText(hint) : "");
  return isWhole(hint) ? { move: hint.move, kind } : null;
}

function hintText(hint) {
  if (hint.text) return hint.text;
  if (isWhole(hint)) {
    const reason = hint.reason ? sentence(hint.reason) : "";
    return `${hint.proven ? "Proven" : "Estimate"}: play ${moveName(hint.move)}. ${reason}`;
  }
  const told = hint.steps.slice(0, hint.shown).map(({ text }) => text);
  return `${hint.proven ? "Hint" : "Estimate"}: ${told.join(" ")}`;
}

/** The groups that the board should mark for the step that is shown. */
export function hintMarks(hint) {
  const { step, boxes } = stepOf(hint) ?? {};
  if (step !== "place") return [];
  const where = hint.move.length === 2 ? { moves: boxes } : { boxes };
  return [{ ...where, kind: hint.proven ? "good" : "estimate", words: "Where to look" }];
}
