// The screen on which a position is drawn.

import { Board } from "../../board/board.js";
import { pause, successive } from "../../net/api.js";
import { question, replayOf } from "../../net/questions.js";
import { addressOf, amend } from "../../state/address.js";
import { render, state, update } from "../../state/store.js";
import {
  draftOf,
  EMPTY,
  requestOf,
  tidied,
  toggled,
  viewOf,
  withNextOwner,
} from "../../study/draft.js";
import { setAvailable, setText, setValues, showScreen, valuesOf } from "../../widgets/dom.js";
import { describeBoard, isBoxes, letterOf, sidesOf } from "../../words/names.js";
import { describeProblem } from "../../words/problems.js";

const SETTLE = 120;
const HOW = {
  boxes:
    "Tap between two dots to draw a stick or rub it out, and in a closed box to change its owner.",
  tomek: "Tap a cell to make it X, O, T or empty.",
};

export async function showSetup(signal) {
  const { screen, place, kept } = state;
  const first =
    kept.draft ?? (place.setup ? draftOf(await replayOf({ code: place.setup }, signal)) : EMPTY);
  const parts = showScreen("setup", "Set up a position");
  const nextCheck = successive(signal);

  /** The address has the position's code whenever it is a possible one. */
  async function change(draft) {
    const check = nextCheck();
    amend({ setup: "" }, { draft });
    update(screen, { problem: null });
    await pause(SETTLE, check);
    try {
      const { code } = await question("analysis/setup", { json: requestOf(draft), signal: check });
      if (!check.aborted) amend({ setup: code });
    } catch (problem) {
      if (!check.aborted) update(screen, { problem });
    }
  }
  change(first);

  const { form } = parts;
  setValues(form, { ...first, down: first.rows - 1, across: first.cols - 1 });
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = () => {
    if (!form.reportValidity()) return;
    const { game, rules, player, down, across } = valuesOf(form);
    const size = { rows: Number(down) + 1, cols: Number(across) + 1 };
    change(tidied({ ...state.kept.draft, game, rules, player: Number(player), ...size }));
  };
  parts.clear.onclick = () =>
    change({ ...state.kept.draft, sticks: [], owners: [], cells: EMPTY.cells });

  let board;
  let shape;
  render(() => {
    const { draft } = state.kept;
    if (shape !== (shape = [draft.game, draft.rows, draft.cols].join()))
      board = new Board(parts.board, draft, (move) => change(toggled(state.kept.draft, move)));
    const onBox = (r, c) => change(withNextOwner(state.kept.draft, r, c));
    board.show({ ...viewOf(draft), played: [], marks: sidesOf(draft).marks, onBox });
    drawControls(parts, draft, state.place.setup, screen.problem);
  }, signal);
}

function drawControls(parts, draft, code, problem) {
  setText(parts.title, `Set up a position: ${describeBoard(draft)}`);
  setText(parts.how, HOW[draft.game]);
  setText(parts.notice, problem ? describeProblem(problem) : "");
  parts.boxes.hidden = !isBoxes(draft);
  for (const option of parts.form.elements.player.options)
    setText(option, letterOf(draft, option.value));
  for (const [link, field] of [
    [parts.analyse, "analyse"],
    [parts.play, "start"],
  ]) {
    setAvailable(link, Boolean(code));
    if (code) link.href = addressOf({ [field]: code });
    else link.removeAttribute("href");
  }
}
