// The screen on which a position is drawn.

import { Board } from "../../board/board.js";
import { pause, successive } from "../../net/api.js";
import { question, replayOf } from "../../net/questions.js";
import { addressOf, amend, linkTo } from "../../state/address.js";
import { render, state, update } from "../../state/store.js";
import { draftOf, EMPTY, requestOf, toggled, viewOf, withNextOwner } from "../../study/draft.js";
import { setAvailable, setText, setValues, showScreen, valuesOf } from "../../widgets/dom.js";
import { copy } from "../../widgets/saving.js";
import { describeBoard, isBoxes, letterOf, sidesOf } from "../../words/names.js";
import { describeProblem } from "../../words/problems.js";

const SETTLE = 120;
const HOW = {
  boxes:
    "Tap between two dots to draw a line or rub it out, and in a closed box to change its owner.",
  tomek: "Tap a cell to make it X, O, T or empty.",
};

export async function showSetup(signal) {
  const { screen, place, kept } = state;
  const first =
    kept.draft ?? (place.setup ? draftOf(await replayOf({ code: place.setup }, signal)) : EMPTY);
  const parts = showScreen("setup", "Set up a position");
  const { form } = parts;
  const nextCheck = successive(signal);
  const earlier = [];

  function change(draft) {
    if (JSON.stringify(draft) === JSON.stringify(state.kept.draft)) return;
    earlier.push(state.kept.draft);
    setDraft(draft);
  }

  function undo() {
    if (!earlier.length) return;
    setDraft(earlier.pop());
    showSettings();
  }

  /** The address has the position's code whenever it is a possible one. */
  async function setDraft(draft) {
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

  function showSettings() {
    const { draft } = state.kept;
    setValues(form, { ...draft, down: draft.rows - 1, across: draft.cols - 1 });
    update();
  }

  setDraft(first);
  showSettings();
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => {
    const [{ draft }, { game, rules, player }] = [state.kept, valuesOf(form)];
    // A size that is half typed, or out of range, leaves the board as it is.
    const dots = (field) => (field.validity.valid ? field.valueAsNumber + 1 : null);
    const { down, across } = form.elements;
    const size = { rows: dots(down) ?? draft.rows, cols: dots(across) ?? draft.cols };
    change({ ...draft, game, rules, player: Number(player), ...size });
    update();
  };
  form.addEventListener("focusout", showSettings, { signal });
  function undoByKey(event) {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    undo();
  }
  addEventListener("keydown", undoByKey, { signal });
  parts.undo.onclick = undo;
  parts.share.onclick = () =>
    state.place.setup && copy(parts.share, linkTo({ setup: state.place.setup }));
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
    setAvailable(parts.undo, earlier.length > 0);
    drawControls(parts, draft, state.place.setup, screen.problem);
  }, signal);
}

function drawControls(parts, draft, code, problem) {
  setText(parts.title, `Set up a position: ${describeBoard(draft)}`);
  setText(parts.how, HOW[draft.game]);
  const { down, across } = parts.form.elements;
  const badSize = [down, across].find((field) => field.value && !field.validity.valid);
  const objection = badSize ? { field: badSize === down ? "rows" : "cols" } : problem;
  setText(parts.notice, objection ? describeProblem(objection) : "");
  setAvailable(parts.share, Boolean(code));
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
