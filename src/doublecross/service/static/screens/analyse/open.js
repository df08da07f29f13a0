// The screen that reads pasted text or files. Its input and games stay in the history entry.

import { successive } from "../../net/api.js";
import { amend } from "../../state/address.js";
import { render, state, update } from "../../state/store.js";
import { analyse, eachFileOf, openFiles, read, unusedChoices } from "../../study/files.js";
import {
  announce,
  fill,
  openField,
  setText,
  setValues,
  showScreen,
  valuesOf,
} from "../../widgets/dom.js";
import { describeProblem, fieldFor } from "../../words/problems.js";
import { faultsShown, selectFault } from "./faults.js";
import { listFound } from "./found.js";

export function showOpen(signal) {
  const { screen } = state;
  const parts = showScreen("open", "Analyse");
  const { form } = parts;
  const box = form.elements.text;
  const nextReading = successive(signal);

  function showInput() {
    const { name, files, text = "", choices = {} } = state.kept.input ?? {};
    setValues(form, { ...choices, text });
    if (name) box.placeholder = `${name} is open. Paste here to replace it.`;
    if (files) box.placeholder = `${files.length} files are open. Paste here to replace them.`;
    parts.options.open ||= Object.values(choices).some(Boolean);
  }

  /** A file is read again from its bytes, until its text is edited. */
  function keepInput({ target } = {}) {
    const { text, ...choices } = valuesOf(form);
    const { used, ...source } = state.kept.input ?? {};
    amend({}, { input: { ...(target === box ? {} : source), text, choices, used } });
  }

  /** Text that replaces all of the old is another game. */
  function forgetChoices() {
    const { input } = state.kept;
    if (!input?.used || box.selectionEnd - box.selectionStart < box.value.length) return;
    setValues(form, unusedChoices(input));
    amend({}, { input: { ...input, used: undefined } });
  }

  async function readInput() {
    const [inputs, reading] = [eachFileOf(state.kept.input), nextReading()];
    const [games, faults] = [[], []];
    let { text } = state.kept.input;
    amend({}, { found: null, picked: null });
    for (const [file, input] of inputs.entries()) {
      update(screen, { reading: input.name ?? "the text" });
      const found = await read(input, reading).catch((problem) => refusal(problem, input, inputs));
      if (reading.aborted) return;
      games.push(...found.games.map((game) => ({ ...game, file })));
      faults.push(...found.faults.map((fault) => ({ ...fault, file })));
      if (input.bytes && inputs.length === 1) text = found.text || text;
    }
    update(screen, { reading: null });
    const isOneGame = games.length === 1 && !faults.length;
    const input = { ...state.kept.input, used: inputs[0].choices };
    const found = isOneGame ? null : { games, faults, inputs };
    amend({}, { input: input.bytes ? { ...input, text } : input, found, isUnread: false });
    if (isOneGame) return analyse(inputs[games[0].file], games[0]);
    showInput();
    if (games.length) announce(`${games.length} found.`);
    if (inputs.length > 1) return;
    const placed = faults.find((fault) => fault.line);
    if (placed) selectFault(box, placed);
    openField(form.elements[faults.map(fieldFor).find(Boolean)]);
  }

  box.onbeforeinput = forgetChoices;
  form.oninput = (event) => event.target !== parts.file && keepInput(event);
  form.onsubmit = (event) => {
    event.preventDefault();
    keepInput();
    readInput();
  };
  parts.file.onchange = () => openFiles(parts.file.files);

  showInput();
  render(() => {
    const { found } = state.kept;
    setText(parts.reading, screen.reading ? `Reading ${screen.reading}…` : "");
    fill(parts.notice, found?.faults ?? [], () => (found ? faultsShown(found, box) : []));
  }, signal);
  listFound(parts, signal);
  if (state.kept.isUnread) readInput();
}

/** The service's refusal of a whole file, in the form of a reading. */
function refusal(problem, { name }, inputs) {
  const cause = (inputs.length > 1 ? `${name}: ` : "") + describeProblem(problem);
  return { games: [], faults: [{ cause, field: problem.field }] };
}
