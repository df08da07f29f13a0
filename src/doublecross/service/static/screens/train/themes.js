// The themes of puzzles, the list of each one's puzzles, and how far this browser has come.

import { MAX_DIFFICULTY } from "../../choices.js";
import { question } from "../../net/questions.js";
import { addressOf } from "../../state/address.js";
import { OUTCOMES, mixedLevel, outcomeOf } from "../../state/progress.js";
import { render } from "../../state/store.js";
import { fill, html, setText, showScreen } from "../../widgets/dom.js";
import { countOf } from "../../words/names.js";
import { isFailed, isSolved } from "./sets.js";

const SIGNS = { solved: "✓", helped: "?", failed: "✗" };
const WORDS = { solved: "solved", helped: "solved with a hint", failed: "failed" };

/** The themes, and every puzzle without its position. */
export const puzzleLists = (signal) =>
  Promise.all(["puzzles/themes", "puzzles"].map((path) => question(path, { signal })));

export async function showThemes(signal) {
  const [themes, all] = await puzzleLists(signal);
  const parts = showScreen("themes", "Puzzles");
  render(() => {
    const failed = all.filter(isFailed).length;
    parts.failed.hidden = !failed;
    setText(parts.failed, `Try ${countOf(failed, "failed puzzle")} again`);
    setText(parts.level, `${Math.floor(mixedLevel())} of ${MAX_DIFFICULTY}`);
    fill(parts.themes, all.map(outcomeOf), () => themes.map((theme) => card(theme, all)));
  }, signal);
}

export function showList({ theme, title, summary }, all, signal) {
  const puzzles = all.filter((puzzle) => puzzle.theme === theme);
  const parts = showScreen("puzzle-list", title);
  parts.title.textContent = title;
  parts.summary.textContent = summary;
  parts.onward.href = addressOf({ puzzles: theme, next: "" });
  parts.example.href = addressOf({ puzzles: theme, example: "" });
  render(() => {
    setText(parts.tally, tally(puzzles));
    parts.onward.hidden = puzzles.every(isSolved);
    fill(parts.puzzles, puzzles.map(outcomeOf), () => puzzles.map(tile));
  }, signal);
}

function tile(puzzle, index) {
  const outcome = outcomeOf(puzzle);
  const attributes = {
    class: `button ${outcome ?? ""}`,
    href: addressOf({ puzzles: puzzle.theme, id: puzzle.id }),
    "aria-label": `Puzzle ${index + 1}, ${WORDS[outcome] ?? "not tried"}`,
    title: `Difficulty ${puzzle.difficulty} of ${MAX_DIFFICULTY}`,
  };
  return html("li", {}, html("a", attributes, `${index + 1}${SIGNS[outcome] ?? ""}`));
}

function tally(puzzles) {
  const outcomes = puzzles.map(outcomeOf);
  const [solved, helped, failed] = OUTCOMES.map((one) => outcomes.filter((o) => o === one).length);
  const more = [helped && `${helped} with a hint`, failed && `${failed} failed`].filter(Boolean);
  return [`${solved} of ${puzzles.length} solved`, ...more].join(", ");
}

function card({ theme, title, summary }, all) {
  const puzzles = all.filter((puzzle) => puzzle.theme === theme);
  const solved = puzzles.filter(isSolved).length;
  const link = (field, label, kind = "") =>
    html("a", { class: `button ${kind}`, href: addressOf({ puzzles: theme, [field]: "" }) }, label);
  const first = puzzles.some(outcomeOf)
    ? link("next", "Continue", "primary")
    : link("example", "Begin", "primary");
  return html(
    "li",
    { class: "card" },
    html("h2", {}, title),
    html("p", {}, summary),
    html("label", {}, tally(puzzles), html("progress", { max: puzzles.length, value: solved })),
    html("div", { class: "actions" }, solved < puzzles.length ? first : null, link("list", "List")),
  );
}
