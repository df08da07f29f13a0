// The first screen: a new game, or one of this browser's.

import { FAVOURED_SEATS, LEVELS, PRESELECTED } from "../../choices.js"; // Written by page.py.
import { Board } from "../../board/board.js";
import { positionAfter } from "../../board/position.js";
import { startGame } from "../../games/starting.js";
import { replayOf } from "../../net/questions.js";
import { addressOf } from "../../state/address.js";
import { recall, remember } from "../../state/storage.js";
import { render, state, update } from "../../state/store.js";
import { html, openField, setText, setValues, showScreen, valuesOf } from "../../widgets/dom.js";
import { capitalised, describeBoard, letterOf, sidesOf } from "../../words/names.js";
import { describeProblem, fieldFor } from "../../words/problems.js";
import { listGames } from "./list.js";

const RULES = {
  classic: "Close a box and it is yours, and you move again. Most boxes wins.",
  alternate: "Close a box and it is yours, but the turn always passes. Most boxes wins.",
  tomek: "Four in a row, column or diagonal wins. The T counts for both players.",
};

export async function showHome(signal) {
  const { screen, place } = state;
  const start = place.start ? await replayOf({ code: place.start }, signal) : null;
  const parts = showScreen("home", "Play");
  const { form } = parts;
  form.elements.level.append(
    ...LEVELS.map((value) => html("option", { value }, capitalised(value))),
  );
  setValues(form, { ...PRESELECTED, ...recall("form"), name: recall("name") ?? "" });
  if (start) showStart(parts, start);

  const readChoices = () => update(screen, { choices: { ...screen.choices, ...valuesOf(form) } });
  form.oninput = form.onchange = readChoices;
  readChoices();

  form.onsubmit = async (event) => {
    event.preventDefault();
    const [against, { name, ...choices }] = [event.submitter.value, screen.choices];
    if (!start) remember("form", choices);
    remember("name", name.trim());
    // The T is placed once, so that asking again after a lost answer asks for the same game.
    screen.wild ??= [0, 0].map(() => Math.floor(4 * Math.random()));
    const json = {
      ...(start ? { start: place.start } : boardOf(choices, screen.wild)),
      seat: Number(choices.seat),
      name: name.trim() || null,
      opponent: against === "computer" ? choices.level : null,
    };
    update(screen, { problem: null });
    try {
      await startGame(
        json,
        against === "together" ? choices.partner.trim() || null : undefined,
        signal,
      );
    } catch (problem) {
      update(screen, { problem });
      openField(form.elements[fieldFor(problem)]);
    }
  };
  render(() => draw(parts, screen, start), signal);
  listGames(parts, signal);
}

function draw(parts, { choices, problem, isStarting }, start) {
  const isTomek = (start ?? choices).game === "tomek";
  const shown = { board: !start, boxes: !isTomek, tomek: isTomek, other: choices.size === "other" };
  for (const part in shown) parts[part].hidden = !shown[part];
  parts.other.disabled = parts.other.closest("[hidden]") !== null;
  setText(parts.rule, RULES[isTomek ? "tomek" : (start ?? choices).rules]);
  const { rows, cols, rules } = boardOf(choices);
  const seat = !start && rules === "alternate" && FAVOURED_SEATS[rows - 2]?.[cols - 2];
  const who = seat === 1 ? "first" : "second";
  setText(
    parts.favoured,
    seat ? `This board favours whoever moves ${who}, and so draws the last stick.` : "",
  );
  setText(parts.notice, problem ? `No game was started. ${describeProblem(problem)}` : "");
  parts.form.setAttribute("aria-busy", Boolean(isStarting));
}

function showStart(parts, start) {
  parts.heading.textContent = "Play from this position";
  parts.start.hidden = false;
  const { player } = start.start;
  parts.about.textContent = `${describeBoard(start)}. ${letterOf(start, player)} is to move.`;
  parts.edit.href = addressOf({ setup: state.place.start });
  new Board(parts.preview, start).show({
    ...positionAfter(start, []),
    marks: sidesOf(start).marks,
  });
  const { seat } = parts.form.elements;
  for (const option of seat.options) {
    const order = Number(option.value) === player ? "First" : "Second";
    option.textContent = `${order}, as ${letterOf(start, option.value)}`;
  }
  seat.value = player;
}

function boardOf({ game, size, down, across, rules, wild }, cell) {
  if (game === "tomek") return { game, wild: wild === "random" ? cell : null };
  const [rows, cols] = (size === "other" ? [down, across] : [size, size]).map(
    (boxes) => Number(boxes) + 1,
  );
  return { game, rows, cols, rules };
}
