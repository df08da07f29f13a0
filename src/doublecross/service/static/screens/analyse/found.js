// The games or Code Jam cases that a file holds.

import { amend } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { analyse } from "../../study/files.js";
import { html } from "../../widgets/dom.js";
import { copy, download } from "../../widgets/saving.js";
import { countOf, describeBoard } from "../../words/names.js";

export function listFound(parts, signal) {
  const atArrival = state.kept.found;
  let shown;
  render(() => {
    const { found } = state.kept;
    if (found === shown) return;
    const games = (shown = found)?.games ?? [];
    parts.found.hidden = !games.length;
    parts.count.textContent = countOf(games.length, games.every(isCase) ? "case" : "game");
    parts.games.replaceChildren(...listsOf(games, found?.inputs));
    // On a phone the form fills the screen, and would hide that anything had happened.
    if (games.length && found !== atArrival && !found.faults.length)
      parts.found.scrollIntoView({ block: "start" });
  }, signal);

  const picked = parts.games.querySelector(`[data-index="${state.kept.picked}"]`);
  picked?.scrollIntoView({ block: "center" });
  picked?.focus();
}

const isCase = (game) => Boolean(game.case);

/** Among several files, those with one game each share a list, and their names go on the cards. */
function listsOf(games, inputs = []) {
  const files = [...Map.groupBy(games.entries(), ([, { file }]) => file).values()];
  if (inputs.length < 2) return files.flatMap((entries) => listOfFile(entries));
  const nameOf = ([[, game]]) => inputs[game.file].name;
  const isSingle = ([[, game], another]) => !another && !isCase(game);
  const cards = files.filter(isSingle).map((file) => card(file[0], nameOf(file)));
  return [
    ...(cards.length ? [html("ul", { class: "found" }, ...cards)] : []),
    ...files.filter((file) => !isSingle(file)).flatMap((file) => listOfFile(file, nameOf(file))),
  ];
}

function listOfFile(entries, name) {
  const games = entries.map(([, game]) => game);
  const verdicts = games.map((game) => `Case #${game.case}: ${game.status}\n`).join("");
  const save = () => download("verdicts.out", new Blob([verdicts]));
  return [
    name && html("h3", {}, name),
    isCase(games[0]) &&
      html(
        "div",
        { class: "actions" },
        html("button", { click: ({ target }) => copy(target, verdicts) }, "Copy the verdicts"),
        html("button", { click: save }, "Download the verdicts"),
      ),
    html("ul", { class: "found" }, ...entries.map((entry) => card(entry))),
  ].filter(Boolean);
}

function card([index, game], name) {
  const { record, board } = game;
  const cell = (mark) =>
    html("span", { class: `player-${".XO".indexOf(mark)}` }, mark === "." ? "" : mark);
  function pick() {
    amend({}, { picked: index });
    analyse(state.kept.found.inputs?.[game.file] ?? state.kept.input, game);
  }
  return html(
    "li",
    {},
    html(
      "button",
      { click: pick, "data-index": index },
      html("small", {}, name ?? (game.case ? `Case #${game.case}` : `Line ${game.line}`)),
      board &&
        html(
          "span",
          { class: "miniature", role: "img", "aria-label": board.join(" ") },
          ...[...board.join("")].map(cell),
        ),
      record.players ? html("bdi", {}, record.players.join(" vs ")) : null,
      html("b", {}, game.status),
      board
        ? null
        : html("small", {}, describeBoard(record), game.assumed.length ? " (assumed)" : ""),
    ),
  );
}
