// The part of an analysis that is about the whole game: its graph, its moves and their lessons.

import { pollGames } from "../../games/live.js";
import { isOfferedRematch, isSeated, savedGame } from "../../games/seats.js";
import { startRematch } from "../../games/starting.js";
import { addressOf, asField, idIn } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { isMistake } from "../../study/explorer.js";
import { sourceOf } from "../../study/source.js";
import { fill, html, setAvailable, setText } from "../../widgets/dom.js";
import { Graph } from "../../widgets/graph.js";
import { MoveList } from "../../widgets/moves.js";
import { describeAccuracy } from "../../words/commentary.js";
import { describeOffer, onlySeat } from "../../words/hosted.js";
import { countOf } from "../../words/names.js";

export function showReview(parts, study, explorer, signal) {
  const { review } = state.screen;
  const id = idIn(state.place.review ?? "");
  const list = new MoveList(parts.moves, study, (...place) => explorer.goTo(...place));
  const graph = new Graph(parts.graph, (ply) => explorer.goTo(ply));
  const isSearching = () => review.searching || state.screen.found.searching;
  parts.graph.hidden = parts.accuracy.hidden = !study.replay.moves.length;
  parts.losing.onclick = () => {
    explorer.goTo(review.summary.losing_move);
    // The button is far below the move's two lines, which have to be drawn first.
    setTimeout(() => parts.mistake.scrollIntoView());
  };
  parts.longer.onclick = () => isSearching() || explorer.searchLonger();
  parts.accept.onclick = () => startRematch(id, signal);
  if (isSeated(id)) pollGames(() => [id], signal);

  render(() => {
    const { summary, searching, verdicts } = review;
    list.show(verdicts, explorer);
    drawAccuracy(parts.accuracy, study, review);
    graph.show(review.graph, explorer.ply);
    setText(
      parts.summary,
      summary?.summary ?? (searching ? "Reviewing from the last move backwards…" : ""),
    );
    setText(parts.turning, summary?.estimate_summary ?? "");
    parts.losing.hidden = !summary?.losing_move;
    parts.longer.hidden = !parts.root.querySelector(
      ".board .open:not(:has(.note)), .board .estimated, .moves .unproven",
    );
    setAvailable(parts.longer, !isSearching());

    const saved = savedGame(id);
    drawLessons(parts.lessons, study, verdicts, onlySeat(saved.tokens));
    parts.offer.hidden = !isOfferedRematch(saved);
    if (!parts.offer.hidden) setText(parts.offerer, `${describeOffer(saved.state, saved.tokens)}.`);
  }, signal);
}

/** A summary that comes before the review ends counts only the last moves, which flatters both. */
function drawAccuracy(element, { names }, { summary, searching }) {
  const accuracy = searching ? null : summary?.accuracy;
  const figures =
    accuracy?.map(describeAccuracy) ??
    names.map(() => ["Accuracy …", searching ? "Reviewing" : ""]);
  const item = ([headline, basis], index) =>
    html(
      "li",
      {},
      html("span", { class: "unseen" }, `${names[index]}: `),
      html("b", {}, headline),
      html("small", { title: basis }, basis),
    );
  fill(element, figures, () => figures.map(item));
}

function drawLessons(element, { names }, verdicts, ownSeat) {
  const mistakes = [...verdicts.values()].filter(isMistake);
  const lessons = (ownSeat ? [ownSeat] : [1, 2]).map((seat) => ({
    seat,
    numbers: mistakes
      .filter(({ player }) => player === seat)
      .map(({ number }) => number)
      .sort((a, b) => a - b),
  }));
  const link = ({ seat, numbers }) =>
    html(
      "a",
      {
        class: "button",
        "data-key": seat,
        href: addressOf({ ...sourceOf(state.place), learn: asField(numbers) }),
      },
      ownSeat
        ? `Learn from your mistakes (${numbers.length})`
        : `Learn from ${countOf(numbers.length, "mistake")} by ${names[seat - 1]}`,
    );
  fill(element, lessons, () => lessons.filter(({ numbers }) => numbers.length).map(link));
}
