// @ts-check
// The engine's lines, to step through: best play from here, and the two lines of a mistake.

import { classes, fill, html, setText } from "../../widgets/dom.js";
import { reveal } from "../../widgets/moves.js";
import { describeWorths } from "../../words/commentary.js";
import { moveName } from "../../words/names.js";

/** @import { MoveVerdict, Replay } from "payloads" */
/** @import { Explorer } from "../../study/explorer.js" */
/** @typedef {{replay: Replay, names: string[]}} Study */
/**
 * @typedef {object} Guide As `Explorer.guide` describes.
 * @property {string[]} before
 * @property {number[][]} moves
 * @property {number[]} movers
 * @property {number} [mistake]
 * @property {boolean} [isBetter] Whether it is the better of the mistake's two lines.
 * @property {boolean} [isBest] Whether every move after its first is proven best.
 * @property {boolean} [isEstimate] Whether it is only what the engine would play.
 */

/**
 * A button for each move. The row is one stop for the Tab key, since the arrow keys step along it.
 * @param {Guide} guide
 * @param {number} done How many of its moves are on the board.
 * @param {Study} study
 * @param {Explorer} explorer
 */
function steps(guide, done, { names }, explorer) {
  return guide.moves.map((move, index) => {
    const mover = guide.movers[index];
    const isStop = index === Math.max(done - 1, 0);
    return html(
      "button",
      {
        class: `player-${mover}`,
        tabindex: isStop ? 0 : -1,
        "data-key": `${guide.isBetter ? "better" : "played"}-${isStop ? "stop" : index}`,
        "aria-current": index === done - 1,
        "aria-label": `${moveName(move)} by ${names[mover - 1]}`,
        click: () => explorer.follow(guide, index + 1),
      },
      moveName(move),
    );
  });
}

/** @type {(element: HTMLElement, study: Study, explorer: Explorer) => void} */
export function showBestLine(element, study, explorer) {
  const best = explorer.bestLine;
  element.hidden = !best;
  if (!best) return;
  element.classList.toggle("guessed", !best.isBest);
  setText(element.firstElementChild, `${best.isBest ? "Proven" : "Estimated"} best line`);
  fill(element.lastElementChild, best, () => steps(best, 0, study, explorer));
}

/** @type {(element: HTMLElement, study: Study, explorer: Explorer) => void} */
export function showMistake(element, study, explorer) {
  /** @type {MoveVerdict | null} */
  const mistake = explorer.mistake;
  element.hidden = !mistake;
  if (!mistake) return;
  const { number, move, best_move, reason, line_movers, best_line_movers } = mistake;
  const before = study.replay.moves.slice(0, number - 1).map((step) => moveName(step.move));
  const both = { before, mistake: number, isBest: reason?.exact };
  // A search that ran out of time may have proven the mistake, but not played it out.
  const guides = [
    { moves: reason?.line ?? [move], movers: line_movers, isBetter: false },
    { moves: reason?.best_line ?? [best_move ?? []], movers: best_line_movers, isBetter: true },
  ].map((line) => ({ ...both, ...line, movers: line.movers ?? [mistake.player] }));
  const worths = describeWorths(study, mistake);
  const isOnBetter = Boolean(explorer.guide?.isBetter);
  const done = explorer.names.length - before.length;

  /** @type {(guide: Guide, index: number) => HTMLElement} */
  function card(guide, index) {
    const { isBetter } = guide;
    const [name, isShown] = [moveName(guide.moves[0]), isBetter === isOnBetter];
    const click = () => explorer.follow(guide, 1);
    const heading = isBetter ? `Better: ${name}` : `Played: ${name}`;
    return html(
      "section",
      { class: classes({ [isBetter ? "better" : "played"]: true, shown: isShown }) },
      html("h2", {}, html("b", {}, heading), ` ${worths[index]}`),
      isBetter ? html("button", { "data-key": "instead", click }, "Play it instead") : null,
      html(
        "div",
        { class: "line", role: "group", "aria-label": `The line with ${name}` },
        ...steps(guide, isShown ? done : 0, study, explorer),
      ),
      html("p", {}, (isBetter ? reason?.best_sentence : reason?.sentence) ?? ""),
    );
  }
  const shown = element.firstChild;
  fill(element, [guides, isOnBetter, done], () => guides.map(card));
  const current = element.querySelector("[aria-current=true]");
  if (current && shown !== element.firstChild) reveal(current, current.parentElement);
}
