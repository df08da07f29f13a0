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
    const byFile = Map.groupBy(games.entries(), ([, { file }]) => file);
    parts.games.replaceChildren(...[...byFile.values()].flatMap(listOfFile));
    // On a phone the form fills the screen, and would hide that anything had happened.
    if (games.length && found !== atArrival && !found.faults.length)
      parts.found.scrollIntoView({ block: "start" });
  }, signal);

  const picked = parts.games.querySelectorAll("li > button")[state.kept.picked];
  picked?.scrollIntoView({ block: "center" });
  picked?.focus();
}

const isCase = (game) => Boolean(game.case);

function listOfFile(entries) {
  const games = entries.map(([, game]) => game);
  const { inputs } = state.kept.found;
  const name = inputs?.length > 1 && inputs[games[0].file].name;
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
    html("ul", { class: "found" }, ...entries.map(([index, game]) => card(game, index))),
  ].filter(Boolean);
}

function card(game, index) {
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
      { click: pick },
      html("small", {}, game.case ? `Case #${game.case}` : `Line ${game.line}`),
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
