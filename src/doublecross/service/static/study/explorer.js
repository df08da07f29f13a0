// Moves about in an analysis, and has the engine look at wherever it stands.

import { pause, successive } from "../net/api.js";
import { question, replayOf, search } from "../net/questions.js";
import { amend, asField, listIn } from "../state/address.js";
import { notify, state, update } from "../state/store.js";
import { moveName, moveNamed } from "../words/names.js";
import { describeProblem } from "../words/problems.js";
import { branchesOf, withLine, withoutLine } from "./lines.js";
import { recordWith } from "./source.js";

const SECONDS = { position: 3, review: 8, longer: 25 };
// Somebody who holds an arrow key down asks for no search until they stop.
const SETTLE = 120;

export const isMistake = ({ mark }) => mark.startsWith("?");

const namesAlong = ({ before, moves }) => [...before, ...moves.map(moveName)];

export class Explorer {
  #screen = state.screen;
  #study;
  #signals;

  constructor(study, signal) {
    this.#study = study;
    const kinds = ["position", "structure", "review"];
    this.#signals = Object.fromEntries(kinds.map((kind) => [kind, successive(signal)]));
    // `replayed` holds the steps of the last line that the server has played through.
    update(this.#screen, { replayed: [], review: { verdicts: new Map() } });
    this.#arrive(this.ply, this.line, { guide: this.guide });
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

  /** The names of all the moves on the board. */
  get names() {
    return [...this.#study.record.moves.slice(0, this.ply).map(moveName), ...this.line];
  }

  /**
   * The engine's line that is being stepped through, if the board is on one: its `moves` and
   * `movers`, the names of the moves `before` it, and the number of the `mistake` that it explains.
   */
  get guide() {
    const [{ guide }, { names }] = [state.kept, this];
    if (!guide || names.length <= guide.before.length) return null;
    const whole = namesAlong(guide);
    return names.every((name, index) => name === whole[index]) ? guide : null;
  }

  /** Best play from here, proven or estimated, in the form of a guide. */
  get bestLine() {
    const { guide, names } = this;
    const done = guide ? names.length - guide.before.length : 0;
    // What is left of the line being stepped through stays, since stepping forward plays it.
    if ((guide?.isBest || guide?.isEstimate) && done < guide.moves.length) {
      const [moves, movers] = [guide.moves.slice(done), guide.movers.slice(done)];
      return { before: names, moves, movers, isBest: guide.isBest, isEstimate: guide.isEstimate };
    }
    const { value, line, estimatedLine } = this.#screen.found;
    const isBest = Boolean(value?.exact);
    const { moves, movers } = (isBest ? line : estimatedLine) ?? {};
    return moves && { before: names, moves, movers, isBest, isEstimate: !isBest };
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

  /** The verdict on the mistake that was just made, or one of whose lines is on the board. */
  get mistake() {
    const verdict = this.#screen.review.verdicts.get(this.guide?.mistake) ?? this.verdict;
    return verdict && isMistake(verdict) ? verdict : null;
  }

  /** The numbers of the proven mistakes on either side of here, where there are any. */
  get nearestMistakes() {
    const verdicts = [...this.#screen.review.verdicts.values()];
    const numbers = verdicts.filter(isMistake).map(({ number }) => number);
    numbers.sort((a, b) => a - b);
    const here = this.guide?.mistake ?? this.ply + (this.line.length ? 0.5 : 0);
    return [numbers.findLast((number) => number < here), numbers.find((number) => number > here)];
  }

  get showsStructure() {
    return typeof state.place.structure === "string";
  }

  goTo(ply, line = []) {
    this.#arrive(ply, line, { guide: null });
  }

  /** Plays the first `count` moves of one of the engine's lines. Stepping forward plays the rest. */
  follow(guide, count) {
    this.#goAlong(namesAlong(guide).slice(0, guide.before.length + count), guide);
  }

  back() {
    this.#goAlong(this.names.slice(0, -1));
  }

  forward() {
    const { ply, line, guide, names } = this;
    const ahead = guide ? namesAlong(guide) : [];
    if (ahead.length > names.length) this.#goAlong(ahead.slice(0, names.length + 1));
    else if (!line.length && ply < this.#study.replay.moves.length) this.goTo(ply + 1);
    else this.goTo(ply, branchesOf(this.tried, ply, line)[0] ?? line);
  }

  play(move) {
    const [{ names }, name] = [this, moveName(move)];
    if (!names.includes(name)) this.#goAlong([...names, name]);
  }

  deleteLine() {
    const { ply, line, tried } = this;
    this.#arrive(ply, line.slice(0, -1), { guide: null, tried: withoutLine(tried, ply, line) });
  }

  toggleStructure() {
    amend({ structure: this.showsStructure ? null : "" });
    this.#fetchStructure();
  }

  searchLonger() {
    this.#solve(SECONDS.longer);
    if (this.#screen.review.summary?.proven_from !== 1) this.#review(SECONDS.longer);
  }

  /** Goes to the position after these moves: the game's own, and then a variation where they part. */
  #goAlong(names, guide = this.guide) {
    const { moves } = this.#study.record;
    const parts = names.findIndex(
      (name, index) => !moves[index] || name !== moveName(moves[index]),
    );
    const ply = parts < 0 ? names.length : parts;
    this.#arrive(ply, names.slice(ply), { guide });
  }

  #arrive(wanted, line, { guide, tried = this.tried }) {
    const ply = Math.max(0, Math.min(wanted, this.#study.replay.moves.length));
    amend({ ply, line: asField(line) }, { guide, tried: withLine(tried, ply, line) });
    update(this.#screen, { found: { chains: [], values: new Map() } });
    this.#solve(SECONDS.position);
    this.#fetchStructure();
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
      await search("position", { record, seconds, best_line: true }, signal, (finding) => {
        if (finding.type === "line") found.line = finding;
        if (finding.type === "estimated_line") found.estimatedLine = finding;
        if (finding.type === "chains") found.chains = finding.chains;
        if (finding.type === "estimate") found.estimate = finding;
        if (finding.type === "value" && !found.value?.exact) found.value = finding;
        if (finding.type === "move") found.values.set(moveName(finding.move), finding.value);
        update();
      });
    });
  }

  #fetchStructure() {
    const [{ found }, { record, showsStructure }] = [this.#screen, this];
    this.#run("structure", {}, async (signal) => {
      if (!showsStructure) return;
      await pause(SETTLE, signal);
      const structure = await question("analysis/structure", { json: { record }, signal });
      update(found, { structure });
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
