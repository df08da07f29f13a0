// "Your games".

import { refreshGames } from "../../games/known.js";
import { pollGames } from "../../games/live.js";
import { cancel, waiting } from "../../games/outbox.js";
import { forgetGame, isOfferedRematch, isSeated, listedGames } from "../../games/seats.js";
import { startRematch } from "../../games/starting.js";
import { amend } from "../../state/address.js";
import { isStorageRefused } from "../../state/storage.js";
import { render, state } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { fill, html } from "../../widgets/dom.js";
import { describeOffer, namesIn, onlySeat, statusOf } from "../../words/hosted.js";
import { describeBoard } from "../../words/names.js";

const LISTED_AT_FIRST = 8;

const mayChange = ({ state: game }) => !game.is_over || !isSeated(game.rematch);
const idsToWatch = (games) => games.filter(mayChange).map(({ id }) => id);

export function listGames(parts, signal) {
  const refreshOlder = () => refreshGames(idsToWatch(listedGames().slice(LISTED_AT_FIRST)), signal);
  parts.more.onclick = () => {
    amend({}, { listsAll: true });
    parts.games.focus();
    refreshOlder();
  };
  render(() => {
    const all = listedGames();
    const shown = state.kept.listsAll ? all : all.slice(0, LISTED_AT_FIRST);
    parts.none.hidden = all.length > 0;
    parts.more.hidden = all.length === shown.length;
    parts.unstored.hidden = !isStorageRefused();
    fill(parts.games, [shown, shown.map(isOfferedRematch)], () =>
      shown.map((saved) => row(saved, signal)),
    );
  }, signal);
  pollGames(() => idsToWatch(listedGames().slice(0, LISTED_AT_FIRST)), signal);
  if (state.kept.listsAll) refreshOlder();
}

function row(saved, signal) {
  const { id, state: game, tokens, seen, isGone } = saved;
  const [first, second] = namesIn(game, tokens);
  const status = isGone ? "No longer on the server" : statusOf(game, tokens);
  const isDue = !isGone && !game.is_over && game.player === onlySeat(tokens);
  const day = new Date(seen).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  const button = (key, attributes, label) =>
    html("button", { class: key, "data-key": `${key}-${id}`, ...attributes }, label);
  return html(
    "li",
    {},
    html(
      "a",
      { href: `#game=${id}`, "data-key": id },
      html("span", {}, html("bdi", {}, first), " vs ", html("bdi", {}, second)),
      html("span", {}, game.scores?.join("–") ?? ""),
      html(
        "small",
        {},
        html("bdi", { class: isDue ? "due" : "" }, status),
        ` · ${describeBoard(game)} · ${day}`,
      ),
    ),
    button(
      "remove",
      { "aria-label": `Remove ${first} vs ${second}`, click: () => remove(saved) },
      "×",
    ),
    isOfferedRematch(saved)
      ? html(
          "p",
          { class: "offer" },
          `${describeOffer(game, tokens)}.`,
          button("primary", { click: () => startRematch(id, signal) }, "Accept the rematch"),
        )
      : null,
  );
}

async function remove({ id, state: game, isGone }) {
  const warning = html("p", {}, "It is not over, and you will lose your seat in it.");
  const answers = { "": "Keep it", yes: "Remove it" };
  if (!game.is_over && !isGone && !(await choose("Remove this game?", answers, warning))) return;
  waiting(id).forEach(cancel);
  forgetGame(id);
}
