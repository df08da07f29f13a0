// "Your games".

import { refreshGames } from "../../games/known.js";
import { pollGames } from "../../games/live.js";
import { discard, waiting } from "../../games/outbox.js";
import {
  forgetGame,
  isOfferedRematch,
  isSeated,
  listedGames,
  savedGame,
} from "../../games/seats.js";
import { declineRematch, startRematch } from "../../games/starting.js";
import { amend } from "../../state/address.js";
import { isStorageRefused } from "../../state/storage.js";
import { render, state } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { fill, html } from "../../widgets/dom.js";
import { describeGame, describeOffer, namesIn, onlySeat, statusOf } from "../../words/hosted.js";

const LISTED_AT_FIRST = 8;

/** A finished game changes only while a rematch can still be offered, accepted or declined. */
function mayChange({ state: game }) {
  if (!game?.is_over) return true;
  const hasTakenSeat = isSeated(game.rematch) && !savedGame(game.rematch).state?.is_declined;
  return !game.rematch_is_over && !hasTakenSeat;
}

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
    parts.resume.hidden = !all.length || all[0].isGone || !isInPlay(all[0].state);
    parts.resume.href = `#game=${all[0]?.id}`;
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

const isInPlay = (game) => !game?.is_over && !game?.is_declined;

function row(saved, signal) {
  const { id, state: game, tokens, seen, isGone } = saved;
  // A seat is stored before its game has been seen, and the first look may have failed.
  const [first, second] = game ? namesIn(game, tokens) : ["You", "your opponent"];
  const lastKnown = game ? statusOf(game, tokens) : "Not loaded yet";
  const status = isGone ? "No longer on the server" : lastKnown;
  const isDue = !isGone && isInPlay(game) && game?.player === onlySeat(tokens);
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
      html("span", {}, game?.scores?.join("–") ?? ""),
      html(
        "small",
        {},
        html("bdi", { class: isDue ? "due" : "" }, status),
        game ? ` · ${describeGame(game)}` : null,
        ` · ${day}`,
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
          html(
            "span",
            { class: "actions" },
            button("primary", { click: () => startRematch(id, signal) }, "Accept the rematch"),
            button("decline", { click: () => declineRematch(id) }, "Decline"),
          ),
        )
      : null,
  );
}

async function remove({ id, state: game, isGone }) {
  const warning = html("p", {}, "It is not over, and you will lose your seat in it.");
  const answers = { "": "Keep it", yes: "Remove it" };
  if (isInPlay(game) && !isGone && !(await choose("Remove this game?", answers, warning))) return;
  waiting(id).forEach(discard);
  forgetGame(id);
}
