// The screen that reads a pasted or dropped file.

import { ask } from "../state/api.js";
import { announce, html, showScreen } from "../widgets/dom.js";
import { countOf, describeBoard, sentence } from "../words/names.js";

const SHOWN_ERRORS = 10;
// For each thing that a file can leave open: what to do about it, and in which field.
const REMEDIES = {
  size: { advice: "Fill in “Boxes down” and “Boxes across”.", field: "down" },
  turn: { advice: "Choose a player under “To move”.", field: "player" },
  format: { advice: "Choose one under “Format”.", field: "format" },
  encoding: { advice: "Choose one under “Encoding”.", field: "encoding" },
  input: { advice: "Open the file of boards that it answers." },
};

// The last file's games, which the browser's Back button returns to.
let lastFound = null;

export function showOpen(signal) {
  const parts = showScreen("open", "Analyse");
  const fields = parts.form.elements;
  let file = null;

  async function read() {
    const { down, across, text, ...choices } = Object.fromEntries(new FormData(parts.form));
    // The browser sends pasted text as UTF-8, whatever it was copied from.
    if (!file) choices.encoding = "utf-8";
    const query = new URLSearchParams({ name: file?.name.slice(0, 100) ?? "pasted text" });
    if (down || across) {
      query.set("rows", Number(down || across) + 1);
      query.set("cols", Number(across || down) + 1);
    }
    for (const [name, choice] of Object.entries(choices)) if (choice) query.set(name, choice);
    try {
      lastFound = await ask(`analysis/read?${query}`, { body: file ?? new Blob([text]), signal });
    } catch (problem) {
      lastFound = { games: [], faults: [{ cause: sentence(problem.message) }] };
    }
    if (signal.aborted) return;
    if (lastFound.games.length === 1 && !lastFound.faults.length) {
      analyse(lastFound.games[0]);
      lastFound = null;
    } else {
      list(parts, lastFound);
      askFor(lastFound.faults.map(({ missing }) => REMEDIES[missing]?.field).find(Boolean));
    }
  }

  function askFor(field) {
    if (!field) return;
    parts.options.open = true;
    fields[field].focus();
  }

  function choose(chosen) {
    if (!chosen) return;
    file = chosen;
    fields.text.value = "";
    fields.text.placeholder = file.name;
    read();
  }

  parts.form.onsubmit = (event) => {
    event.preventDefault();
    if (fields.text.value) file = null;
    read();
  };
  parts.file.onchange = () => {
    choose(parts.file.files[0]);
    parts.file.value = "";
  };
  const onFileDrag = (name, act) =>
    addEventListener(
      name,
      (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        parts.root.classList.toggle("dropping", name === "dragover");
        act?.(event.dataTransfer.files[0]);
      },
      { signal },
    );
  onFileDrag("dragover");
  onFileDrag("dragleave");
  onFileDrag("drop", choose);
  if (lastFound) list(parts, lastFound);
}

/** The game lives in the history entry, so a reload keeps it. */
function analyse({ record, warnings }) {
  history.pushState({ record, warnings }, "", "#analyse");
  dispatchEvent(new HashChangeEvent("hashchange"));
}

function withRemedy({ cause, missing }) {
  return missing in REMEDIES ? `${cause}. ${REMEDIES[missing].advice}` : cause;
}

function list(parts, { games, faults }) {
  const unshown = faults.length - SHOWN_ERRORS;
  parts.notice.textContent = [
    ...faults.slice(0, SHOWN_ERRORS).map(withRemedy),
    ...(unshown > 0 ? [`And ${unshown} more.`] : []),
  ].join("\n");
  parts.found.hidden = !games.length;
  parts.count.textContent = countOf(games.length, games[0]?.case ? "case" : "game");
  parts.games.replaceChildren(...games.map(card));
  if (games.length) announce(`${parts.count.textContent} found.`);
}

function card(found) {
  const { record, board } = found;
  const cell = (mark) =>
    html("span", { class: `player-${".XO".indexOf(mark)}` }, mark === "." ? "" : mark);
  return html(
    "li",
    {},
    html(
      "button",
      { click: () => analyse(found) },
      html("small", {}, found.case ? `Case #${found.case}` : `Line ${found.line}`),
      board &&
        html(
          "span",
          { class: "miniature", role: "img", "aria-label": board.join(" ") },
          ...[...board.join("")].map(cell),
        ),
      record.players ? html("bdi", {}, record.players.join(" vs ")) : null,
      html("b", {}, found.status),
      board ? null : html("small", {}, describeBoard(record)),
    ),
  );
}
