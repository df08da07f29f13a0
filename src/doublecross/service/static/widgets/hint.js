import { moveName, sentence } from "../words/names.js";
import { setText } from "./dom.js";

/** Writes a hint out, if there is one, and returns what the board should point at. */
export function showHint(element, hint) {
  const kind = hint?.proven ? "proven" : "guessed";
  element.className = `hint ${kind}`;
  const label = hint?.proven ? "Proven" : "Estimate";
  setText(
    element,
    hint
      ? `${label}: play ${moveName(hint.move)}. ${hint.reason ? sentence(hint.reason) : ""}`
      : "",
  );
  return hint && { move: hint.move, kind };
}
