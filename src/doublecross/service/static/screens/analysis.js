// The screen that steps through a game, with what the solver proves about it.

import { ask, findings, insist, pause, send } from "../state/api.js";
import { Board } from "../widgets/board.js";
import { describeMove, describePosition, describeValue } from "../words/commentary.js";
import { announce, download, setText, showFailure, showScreen } from "../widgets/dom.js";
import { Graph } from "../widgets/graph.js";
import { MoveList } from "../widgets/moves.js";
import { showScores } from "../widgets/scoreboard.js";
import { describeBoard, letterOf, moveName, sentence } from "../words/names.js";

const SECONDS = { position: 3, review: 8, longer: 25 };
// Somebody who holds an arrow key down asks for no search until they stop.
const SETTLE = 120;

export async function showReview(id, signal) {
  await showAnalysis(() => insist(`games/${id}/record`, { signal }), [], signal);
}

export async function showAnalysis(fetchRecord, warnings, signal) {
  try {
    const record = await fetchRecord();
    new Analysis(
      record,
      await insist("analysis/replay", { json: { record }, signal }),
      warnings,
      signal,
    );
  } catch (problem) {
    if (!signal.aborted) showFailure("This game cannot be analysed", sentence(problem.message));
  }
}

class Analysis {
  #record;
  #game;
  #signal;
  #parts;
  #board;
  #list;
  #graph;
  #warnings;
  /** The replay on the board: the game's own, or one that leaves it after `#branch` moves. */
  #line;
  #branch = null;
  #ply = 0;
  #verdicts = new Map();
  #summary = null;
  #found;
  #searches = {};

  constructor(record, replay, warnings, signal) {
    this.#record = record;
    this.#game = this.#line = replay;
    this.#signal = signal;
    this.#warnings = warnings.map((warning) => `Warning: ${warning}.`).join("\n");
    const parts = (this.#parts = showScreen("analysis", "Analysis"));
    parts.title.textContent = describeBoard(replay);
    this.#board = new Board(parts.board, replay, (move) => this.#try(move));
    this.#list = new MoveList(parts.moves, replay, (ply) => this.#goInGame(ply));
    this.#graph = new Graph(parts.graph, (ply) => this.#goInGame(ply));
    parts.graph.hidden = !replay.moves.length;

    const steps = {
      Home: () => this.#go(0),
      ArrowLeft: () => this.#go(this.#ply - 1),
      ArrowRight: () => this.#go(this.#ply + 1),
      End: () => this.#go(Infinity),
    };
    [parts.first.onclick, parts.previous.onclick, parts.following.onclick, parts.last.onclick] =
      Object.values(steps);
    addEventListener(
      "keydown",
      (event) => {
        if (!(event.key in steps) || event.defaultPrevented || event.altKey || event.metaKey)
          return;
        event.preventDefault();
        steps[event.key]();
      },
      { signal },
    );
    parts.back.onclick = () => this.#goInGame(this.#branch);
    parts.losing.onclick = () => this.#goInGame(this.#summary.losing_move);
    parts.longer.onclick = () => {
      this.#solve(SECONDS.longer);
      if (this.#summary?.proven_from !== 1) this.#review(SECONDS.longer);
    };
    parts.record.onclick = () =>
      download("doublecross-game.json", new Blob([JSON.stringify(this.#shownRecord()), "\n"]));
    parts.picture.onclick = () =>
      send("analysis/svg", { json: this.#shownPosition(), signal })
        .then(async (response) => download("doublecross-position.svg", await response.blob()))
        .catch((problem) => this.#complain(problem));

    this.#go(Infinity);
    this.#review(SECONDS.review);
  }

  #recordWith(moves) {
    return { ...this.#record, result: null, moves };
  }

  #shownRecord() {
    return this.#branch === null
      ? this.#record
      : this.#recordWith(this.#line.moves.map(({ move }) => move));
  }

  #shownPosition() {
    return { record: this.#shownRecord(), ply: this.#ply };
  }

  #goInGame(ply) {
    [this.#line, this.#branch] = [this.#game, null];
    this.#go(ply);
  }

  #go(ply) {
    if (this.#branch !== null && ply <= this.#branch) return this.#goInGame(ply);
    this.#ply = Math.max(0, Math.min(ply, this.#line.moves.length));
    this.#found = { chains: [], values: new Map() };
    this.#list.select(this.#branch ?? this.#ply);
    this.#graph.select(this.#branch ?? this.#ply);
    setText(this.#parts.notice, this.#warnings);
    this.#solve(SECONDS.position);
    announce(this.#parts.comment.textContent);
  }

  async #try(move) {
    const [line, ply] = [this.#line, this.#ply];
    if (String(line.moves[ply]?.move) === String(move)) return this.#go(ply + 1);
    const record = this.#recordWith([...line.moves.slice(0, ply).map((step) => step.move), move]);
    try {
      const tried = await ask("analysis/replay", { json: { record }, signal: this.#signal });
      if (line !== this.#line || ply !== this.#ply) return;
      this.#line = tried;
      this.#branch ??= ply;
      this.#go(ply + 1);
    } catch (problem) {
      this.#complain(problem);
    }
  }

  /** Streams one route's findings, in place of any earlier search on that route. */
  async #search(route, json, onFinding) {
    this.#searches[route]?.abort();
    const search = (this.#searches[route] = new AbortController());
    const signal = AbortSignal.any([this.#signal, search.signal]);
    this.#draw();
    try {
      await pause(SETTLE, signal);
      for await (const finding of findings(`analysis/${route}`, json, signal)) {
        onFinding(finding);
        this.#drawSoon();
      }
    } catch (problem) {
      if (!signal.aborted) this.#complain(problem);
    }
    if (signal.aborted) return;
    delete this.#searches[route];
    this.#draw();
    return true;
  }

  async #solve(seconds) {
    const found = this.#found;
    const finished = await this.#search(
      "position",
      { ...this.#shownPosition(), seconds },
      (finding) => {
        if (finding.type === "chains") found.chains = finding.chains;
        if (finding.type === "value" && !found.value?.exact) found.value = finding;
        if (finding.type === "move") found.values.set(moveName(finding.move), finding.value);
      },
    );
    if (finished) announce(this.#parts.value.textContent);
  }

  #review(seconds) {
    if (!this.#game.moves.length) return;
    this.#search("review", { record: this.#record, seconds }, (finding) => {
      if (finding.type === "summary") this.#summary = finding;
      if (finding.type === "graph") this.#graph.show(finding.picture);
      const isSolved = Number.isInteger(this.#verdicts.get(finding.number)?.boxes_lost);
      if (finding.type !== "verdict" || isSolved) return;
      this.#verdicts.set(finding.number, finding);
      this.#list.mark(finding.number, finding.mark);
    });
  }

  #complain(problem) {
    const wait = problem.retryAfter ? ` Try again in ${problem.retryAfter} s.` : "";
    setText(this.#parts.notice, sentence(problem.message) + wait);
  }

  #frame;

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const [parts, line, ply, found] = [this.#parts, this.#line, this.#ply, this.#found];
    const played = line.moves.slice(0, ply);
    const standing = played.at(-1) ?? line.start;
    const verdict = this.#branch === null ? this.#verdicts.get(ply) : undefined;
    const names = [1, 2].map(
      (player) => this.#record.players?.[player - 1] || `Player ${letterOf(line, player)}`,
    );

    this.#board.show({
      given: line.start.given,
      played,
      owners: [
        ...line.start.owners,
        ...played.flatMap(({ closed, mover }) => closed.map((box) => [...box, mover])),
      ],
      winningLine: standing.winning_line,
      winner: standing.winner,
      picker: standing.is_over ? null : standing.player,
      chains: found.chains,
      values: found.values,
      bestValue: found.value?.lower,
      instead: verdict?.mark.startsWith("?") ? verdict.best_move : null,
    });
    showScores(parts.scoreboard, line, names, standing);
    parts.value.textContent = describeValue(line, standing, {
      ...found,
      searching: "position" in this.#searches,
    });
    parts.detail.textContent = describePosition(line, standing, found);
    parts.ply.textContent = `Move ${ply} of ${line.moves.length}`;
    parts.comment.textContent =
      this.#branch !== null
        ? `Trying ${played
            .slice(this.#branch)
            .map(({ move }) => moveName(move))
            .join(" ")} after move ${this.#branch}.`
        : ply
          ? describeMove(line, standing, verdict)
          : "The starting position.";
    parts.back.hidden = this.#branch === null;
    this.#drawReview(standing);
  }

  #drawReview(standing) {
    const parts = this.#parts;
    setText(
      parts.summary,
      this.#summary?.summary ??
        (this.#searches.review ? "Reviewing from the last move backwards…" : ""),
    );
    parts.losing.hidden = !this.#summary?.losing_move;
    const hasUnproven =
      (!standing.is_over && parts.board.querySelector(".unproven")) ||
      parts.moves.querySelector(".unproven");
    parts.longer.hidden = !hasUnproven;
    parts.longer.disabled = Object.keys(this.#searches).length > 0;
  }
}
