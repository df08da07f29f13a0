// What every screen with a studied game on its board has in common.

import { showScreen } from "../widgets/dom.js";
import { showScores } from "../widgets/scoreboard.js";
import { describeBoard } from "../words/names.js";
import { Board } from "./board.js";
import { positionAfter } from "./position.js";

/** Shows a template with a board. `show` draws the position after some steps, and returns its standing. */
export function showTable(template, title, study, onPick) {
  const { replay, marks } = study;
  const names = study.names.map((name, index) =>
    replay.players?.[index] ? name : `Player ${name}`,
  );
  const parts = showScreen(template, title);
  const board = new Board(parts.board, replay, onPick);
  parts.title.textContent = describeBoard(replay);
  parts.root.dataset.colours = replay.colours?.join(" ") ?? "";

  function show(steps, { pending, isOpen = true, ...more }) {
    const { standing, ...position } = positionAfter(replay, steps);
    board.show({
      ...position,
      ...more,
      marks,
      picker: isOpen && !standing.is_over ? standing.player : null,
      pending: pending.map((move) => ({ move, mover: standing.player })),
    });
    showScores(parts.scoreboard, { names, marks }, standing);
    return standing;
  }
  return { parts, show };
}
