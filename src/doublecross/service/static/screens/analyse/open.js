// The screen that reads a pasted or dropped file. Its input and games stay in the history entry.

import { successive } from "../../net/api.js";
import { amend } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { analyse, openFile, read } from "../../study/files.js";
import {
  announce,
  fill,
  html,
  openField,
  setValues,
  showScreen,
  valuesOf,
} from "../../widgets/dom.js";
import { describeFault, describeProblem, fieldFor } from "../../words/problems.js";
import { listFound } from "./found.js";

const SHOWN_FAULTS = 10;

export function showOpen(signal) {
  const parts = showScreen("open", "Analyse");
  const { form } = parts;
  const box = form.elements.text;
  const nextReading = successive(signal);

  function showInput() {
    const { name, text = "", choices = {} } = state.kept.input ?? {};
    setValues(form, { ...choices, text });
    if (name) box.placeholder = `${name} is open. Paste here to replace it.`;
    parts.options.open ||= Object.values(choices).some(Boolean);
  }

  /** A file is read again from its bytes, until its text is edited. */
  function keepInput({ target } = {}) {
    const { text, ...choices } = valuesOf(form);
    const { name, bytes } = state.kept.input ?? {};
    const file = target === box ? {} : { name, bytes };
    amend({}, { input: { ...file, text, choices } });
  }

  async function readInput() {
    const [{ input }, reading] = [state.kept, nextReading()];
    const found = await read(input, reading).catch((problem) => ({
      games: [],
      faults: [{ cause: describeProblem(problem), field: problem.field }],
    }));
    if (reading.aborted) return;
    const { games, faults } = found;
    const isOneGame = games.length === 1 && !faults.length;
    const text = (input.bytes && found.text) || input.text;
    amend(
      {},
      {
        input: { ...input, text },
        found: isOneGame ? null : { games, faults },
        isUnread: false,
        picked: null,
      },
    );
    if (isOneGame) return analyse(input, games[0]);
    showInput();
    if (games.length) announce(`${games.length} found.`);
    const [line, field] = [
      faults.find((fault) => fault.line)?.line,
      faults.map(fieldFor).find(Boolean),
    ];
    if (line) selectLine(box, line);
    openField(form.elements[field]);
  }

  form.oninput = (event) => event.target !== parts.file && keepInput(event);
  form.onsubmit = (event) => {
    event.preventDefault();
    keepInput();
    readInput();
  };
  parts.file.onchange = () => openFile(parts.file.files[0], state.kept.input?.choices);

  showInput();
  render(() => {
    const faults = state.kept.found?.faults ?? [];
    fill(parts.notice, faults, () => faultsShown(faults, box));
  }, signal);
  listFound(parts, signal);
  if (state.kept.isUnread) readInput();
}

function faultsShown(faults, box) {
  const unshown = faults.length - SHOWN_FAULTS;
  const pointer = ({ line }) =>
    line && box.value
      ? html(
          "button",
          { type: "button", class: "link", click: () => selectLine(box, line) },
          `Show line ${line}`,
        )
      : null;
  return [
    ...faults
      .slice(0, SHOWN_FAULTS)
      .map((fault) => html("p", {}, describeFault(fault), pointer(fault))),
    ...(unshown > 0 ? [html("p", {}, `And ${unshown} more.`)] : []),
  ];
}

function selectLine(box, number) {
  const text = box.value;
  const lines = text.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  const start = end - lines.at(-1).length;
  // Lines wrap, so only laying out the text before this one tells how far down it is.
  box.value = text.slice(0, start);
  const above = box.scrollHeight;
  box.value = text;
  box.setSelectionRange(start, end);
  box.focus();
  box.scrollTop = above > box.clientHeight ? above - box.clientHeight / 2 : 0;
}
