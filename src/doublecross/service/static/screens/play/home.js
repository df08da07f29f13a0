// The first screen: a board on which a tap begins a game, its settings, and this browser's games.

import { FAVOURED_SEATS, PRESELECTED } from "../../choices.js"; // Written by page.py.
import { Board } from "../../board/board.js";
import { positionAfter } from "../../board/position.js";
import { LEVELS, offeredLevel } from "../../games/levels.js";
import { startGame } from "../../games/starting.js";
import { replayOf } from "../../net/questions.js";
import { addressOf } from "../../state/address.js";
import { recall, remember } from "../../state/storage.js";
import { notify, render, state, update } from "../../state/store.js";
import { html, openField, setText, setValues, showScreen, valuesOf } from "../../widgets/dom.js";
import { explainTimeLimit, timeLimit } from "../../words/clocks.js";
import { levelName } from "../../words/hosted.js";
import { capitalised, describeBoard, isBoxes, letterOf, sidesOf } from "../../words/names.js";
import { describeProblem, fieldFor } from "../../words/problems.js";
import { listRooms, makeRoom } from "../room/making.js";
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
  parts.levels.append(...LEVELS.map(levelChoice));
  const remembered = { ...PRESELECTED, ...recall("form"), name: recall("name") ?? "" };
  setValues(form, { ...remembered, level: offeredLevel(remembered.level) });
  if (start) showStart(parts, start);
  // The T is placed once, so that the game is the one shown, also when asked for a second time.
  screen.wild = [0, 0].map(() => Math.floor(4 * Math.random()));

  const readChoices = () => update(screen, { choices: { ...screen.choices, ...valuesOf(form) } });
  form.oninput = form.onchange = readChoices;
  readChoices();

  async function begin(against, firstMove) {
    const { name, ...choices } = screen.choices;
    if (!start) remember("form", choices);
    remember("name", name.trim());
    const json = {
      ...(start ? { start: place.start } : boardOf(choices, screen.wild)),
      clock: clockOf(choices),
      seat: Number(choices.seat),
      name: name.trim() || null,
      opponent: against === "computer" ? choices.level : null,
    };
    const partner = against === "together" ? choices.partner.trim() || null : undefined;
    notify("");
    const starting = startGame(json, signal, { partner, firstMove });
    // The board closes at once, since a tap on it would now be lost.
    drawPreview();
    await starting.catch((problem) => {
      notify(`No game was started. ${describeProblem(problem)}`);
      openField(form.elements[fieldFor(problem)]);
    });
  }

  const drawPreview = preview(parts, start, (move) => {
    if (form.reportValidity()) begin("computer", movesFirst(screen.choices, start) ? move : null);
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    const [{ choices, wild }, { value }] = [screen, event.submitter];
    if (value === "room") makeRoom(boardOf(choices, wild), clockOf(choices), signal);
    else begin(value);
  };
  // Left to the browser, Enter would press the first button, which plays the computer.
  form.elements.partner.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit(parts.together);
  };
  render(() => {
    drawSettings(parts, screen, start);
    drawPreview();
  }, signal);
  listRooms(parts, signal);
  listGames(parts, signal);
}

const levelChoice = ({ level }) =>
  html(
    "label",
    {},
    html("input", { type: "radio", name: "level", value: level }),
    capitalised(level),
  );

const movesFirst = ({ seat }, start) => Number(seat) === (start?.start.player ?? 1);

/** Returns a function that draws the board on which the chosen game would begin. */
function preview(parts, start, onPick) {
  let board, shown;
  return () => {
    const { choices, wild, isStarting } = state.screen;
    // While a size is half typed, the last board stays.
    if (parts.other.querySelector(":invalid")) return;
    const chosen = start ?? boardOf(choices, wild);
    if (JSON.stringify(chosen) !== shown) board = new Board(parts.preview, chosen, onPick);
    shown = JSON.stringify(chosen);
    board.show({
      ...(start ? positionAfter(start, []) : { played: [], owners: [] }),
      marks: sidesOf(chosen).marks,
      picker: isStarting ? null : Number(choices.seat),
    });
    const name = isBoxes(chosen) ? "Dots and Boxes" : "Tic-Tac-Toe-Tomek";
    const clock = parts.custom.querySelector(":invalid") ? null : clockOf(choices);
    const level = levelName(choices.level) + (clock ? ` · ${timeLimit(clock)}` : "");
    setText(parts.heading, start ? "Play from this position" : name);
    setText(
      parts.chosen,
      isBoxes(chosen) ? `${describeBoard(chosen)} · ${level}` : capitalised(level),
    );
    const where = isBoxes(chosen) ? "between two dots" : "an empty cell";
    setText(parts.prompt, `Tap ${movesFirst(choices, start) ? where : "the board"} to start.`);
  };
}

function drawSettings(parts, { choices, isStarting }, start) {
  const isTomek = (start ?? choices).game === "tomek";
  const shown = { board: !start, boxes: !isTomek, tomek: isTomek, other: choices.size === "other" };
  for (const part in shown) parts[part].hidden = !shown[part];
  parts.other.disabled = parts.other.closest("[hidden]") !== null;
  parts.custom.hidden = parts.custom.disabled = choices.clock !== "custom";
  const clock = parts.custom.querySelector(":invalid") ? null : clockOf(choices);
  setText(parts.limit, clock ? explainTimeLimit(clock) : "");
  const rule = isTomek ? "tomek" : (start ?? choices).rules;
  setText(parts.rule, RULES[rule]);
  // The levels are described by how they play under the classic rule.
  const { description } = LEVELS.find(({ level }) => level === choices.level);
  setText(parts.skill, rule === "classic" ? description : "");
  const { rows, cols } = boardOf(choices);
  const seat = !start && rule === "alternate" && FAVOURED_SEATS[rows - 2]?.[cols - 2];
  const who = seat === 1 ? "first" : "second";
  setText(
    parts.favoured,
    seat ? `This board favours whoever moves ${who}, and so draws the last line.` : "",
  );
  parts.form.setAttribute("aria-busy", Boolean(isStarting));
}

function showStart(parts, start) {
  parts.start.hidden = false;
  parts.leads.hidden = true;
  const { player } = start.start;
  parts.about.textContent = `${letterOf(start, player)} is to move.`;
  parts.edit.href = addressOf({ setup: state.place.start });
  const { seat } = parts.form.elements;
  for (const option of seat.options) {
    const order = Number(option.value) === player ? "First" : "Second";
    option.textContent = `${order}, as ${letterOf(start, option.value)}`;
  }
  seat.value = player;
}

function clockOf({ clock, minutes, increment }) {
  if (clock === "none") return null;
  const [total, gain] = clock === "custom" ? [minutes, increment] : clock.split("+");
  return { seconds: 60 * Number(total), increment: Number(gain) };
}

function boardOf({ game, size, down, across, rules, wild }, cell) {
  if (game === "tomek") return { game, wild: wild === "random" ? cell : null };
  const [rows, cols] = (size === "other" ? [down, across] : [size, size]).map(
    (boxes) => Number(boxes) + 1,
  );
  return { game, rows, cols, rules };
}
