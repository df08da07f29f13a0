// The games or Code Jam cases that a file holds.

import { amend } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { analyse } from "../../study/files.js";
import { html } from "../../widgets/dom.js";
import { copy, download } from "../../widgets/saving.js";
import { countOf, describeBoard } from "../../words/names.js";

const verdicts = () =>
  state.kept.found.games.map((game) => `Case #${game.case}: ${game.status}\n`).join("");

export function listFound(parts, signal) {
  parts.copyVerdicts.onclick = () => copy(parts.copyVerdicts, verdicts());
  parts.saveVerdicts.onclick = () => download("verdicts.out", new Blob([verdicts()]));
  const atArrival = state.kept.found;
  let shown;
  render(() => {
    const { found } = state.kept;
    if (found === shown) return;
    const games = (shown = found)?.games ?? [];
    parts.found.hidden = !games.length;
    parts.verdicts.hidden = !games[0]?.case;
    parts.count.textContent = countOf(games.length, games[0]?.case ? "case" : "game");
    parts.games.replaceChildren(...games.map(card));
    // On a phone the form fills the screen, and would hide that anything had happened.
    if (games.length && found !== atArrival && !found.faults.length)
      parts.found.scrollIntoView({ block: "start" });
  }, signal);

  const picked = parts.games.children[state.kept.picked]?.firstChild;
  picked?.scrollIntoView({ block: "center" });
  picked?.focus();
}

function card(game, index) {
  const { record, board } = game;
  const cell = (mark) =>
    html("span", { class: `player-${".XO".indexOf(mark)}` }, mark === "." ? "" : mark);
  function pick() {
    amend({}, { picked: index });
    analyse(state.kept.input, game);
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
