// Moves about in an analysis, and has the engine look at wherever it stands.

import { pause, successive } from "../net/api.js";
import { replayOf, search } from "../net/questions.js";
import { amend, asField, listIn } from "../state/address.js";
import { notify, state, update } from "../state/store.js";
import { moveName, moveNamed } from "../words/names.js";
import { describeProblem } from "../words/problems.js";
import { branchesOf, withLine, withoutLine } from "./lines.js";
import { recordWith } from "./source.js";

const SECONDS = { position: 3, review: 8, longer: 25 };
// Somebody who holds an arrow key down asks for no search until they stop.
const SETTLE = 120;

export class Explorer {
  #screen = state.screen;
  #study;
  #signals;

  constructor(study, signal) {
    this.#study = study;
    this.#signals = { position: successive(signal), review: successive(signal) };
    // `replayed` holds the steps of the last line that the server has played through.
    update(this.#screen, { replayed: [], review: { verdicts: new Map() } });
    this.goTo(this.ply, this.line);
    this.#review(SECONDS.review);
  }

  /** How many of the game's own moves are on the board. */
  get ply() {
    const [ply, length] = [parseInt(state.place.ply), this.#study.replay.moves.length];
    return ply >= 0 && ply < length ? ply : length;
  }

  /** The names of the moves tried after those. */
  get line() {
    return listIn(state.place.line);
  }

  get tried() {
    return state.kept.tried ?? [];
  }

  get record() {
    const moves = this.line.map((name) => moveNamed(this.#study.replay, name));
    return recordWith(this.#study, this.ply, moves);
  }

  /** The steps to here as far as they are known, and the moves after them that are not. */
  get path() {
    const { moves } = this.record;
    const { replayed } = this.#screen;
    const differs = moves.findIndex(
      (move, index) => String(move) !== String(replayed[index]?.move),
    );
    const known = differs < 0 ? moves.length : differs;
    const steps =
      known > this.ply ? replayed.slice(0, known) : this.#study.replay.moves.slice(0, this.ply);
    return { steps, pending: moves.slice(steps.length) };
  }

  /** The verdict on the game's move that was just played. */
  get verdict() {
    return this.line.length ? undefined : this.#screen.review.verdicts.get(this.ply);
  }

  get mistake() {
    return this.verdict?.mark.startsWith("?") ? this.verdict : null;
  }

  goTo(wanted, line = [], tried = this.tried) {
    const ply = Math.max(0, Math.min(wanted, this.#study.replay.moves.length));
    amend({ ply, line: asField(line) }, { tried: withLine(tried, ply, line) });
    update(this.#screen, { found: { chains: [], values: new Map() } });
    this.#solve(SECONDS.position);
  }

  back() {
    if (this.line.length) this.goTo(this.ply, this.line.slice(0, -1));
    else this.goTo(this.ply - 1);
  }

  forward() {
    const { ply, line } = this;
    if (!line.length && ply < this.#study.replay.moves.length) this.goTo(ply + 1);
    else this.goTo(ply, branchesOf(this.tried, ply, line)[0] ?? line);
  }

  play(move) {
    const [{ ply, line, mistake }, name] = [this, moveName(move)];
    const isSame = (other) => String(other) === String(move);
    if (this.record.moves.some(isSame)) return;
    if (isSame(mistake?.best_move)) this.goTo(ply - 1, [name]);
    else if (!line.length && isSame(this.#study.record.moves[ply])) this.goTo(ply + 1);
    else this.goTo(ply, [...line, name]);
  }

  deleteLine() {
    const { ply, line, tried } = this;
    this.goTo(ply, line.slice(0, -1), withoutLine(tried, ply, line));
  }

  searchLonger() {
    this.#solve(SECONDS.longer);
    if (this.#screen.review.summary?.proven_from !== 1) this.#review(SECONDS.longer);
  }

  /** Runs in place of any earlier search of its kind, with `results.searching` set meanwhile. */
  async #run(kind, results, work) {
    const signal = this.#signals[kind]();
    update(results, { searching: true });
    try {
      await work(signal);
    } catch (problem) {
      if (!signal.aborted) notify(describeProblem(problem));
    }
    if (!signal.aborted) update(results, { searching: false });
  }

  #solve(seconds) {
    const [{ found }, { record }] = [this.#screen, this];
    this.#run("position", found, async (signal) => {
      if (this.path.pending.length) await this.#replay(record, signal);
      await pause(SETTLE, signal);
      // On a large board, only a replay's last move has a code.
      if (this.path.steps.at(-1)?.code === null)
        found.code = (await replayOf({ record }, signal)).moves.at(-1).code;
      await search("position", { record, seconds }, signal, (finding) => {
        if (finding.type === "chains") found.chains = finding.chains;
        if (finding.type === "estimate") found.estimate = finding;
        if (finding.type === "value" && !found.value?.exact) found.value = finding;
        if (finding.type === "move") found.values.set(moveName(finding.move), finding.value);
        update();
      });
    });
  }

  async #replay(record, signal) {
    try {
      update(this.#screen, { replayed: (await replayOf({ record }, signal)).moves });
    } catch (problem) {
      if (signal.aborted) throw problem;
      notify(`${this.line.at(-1)} cannot be played there.`);
      this.deleteLine();
    }
  }

  #review(seconds) {
    const [{ review }, { record }] = [this.#screen, this.#study];
    if (!record.moves.length) return;
    // A longer search starts again from the last move, and must not hide what is already proven.
    const proven = (picture) => Number(picture?.attributes["data-proven"] ?? 0);
    const isSolved = (number) => Number.isInteger(review.verdicts.get(number)?.boxes_lost);
    this.#run("review", review, (signal) =>
      search("review", { record, seconds }, signal, (finding) => {
        const { type, picture, number } = finding;
        if (type === "summary") review.summary = finding;
        if (type === "graph" && proven(picture) >= proven(review.graph)) review.graph = picture;
        if (type === "verdict" && !isSolved(number)) review.verdicts.set(number, finding);
        update();
      }),
    );
  }
}
