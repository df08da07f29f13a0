// A position in which the right moves have to be found.

import { pause } from "../net/api.js";
import { replayOf } from "../net/questions.js";
import { amend } from "../state/address.js";
import { notify, state, update } from "../state/store.js";
import { isWhole, stepOn } from "../widgets/hint.js";
import { moveName } from "../words/names.js";
import { describeProblem } from "../words/problems.js";
import { recordWith } from "./source.js";

// Milliseconds before each move that the pupil watches. A chain is taken more quickly.
const PACE = { move: 550, chain: 250 };

export class Exercise {
  #screen = state.screen;
  #study;
  #ply;
  #teacher;
  #signal;

  /**
   * It begins after `ply` moves of the study. The teacher's `judge` takes all moves since then and
   * answers {verdict, replies, refutation, reason, marked, step}. The verdict is `keeps`, `solved`,
   * `fails`, or `better` for a move that falls short but beats the one made in the game. Its `hint`
   * answers what widgets/hint.js shows, and its `record` is told the outcome, once.
   */
  constructor(study, ply, teacher, signal) {
    [this.#study, this.#ply, this.#teacher, this.#signal] = [study, ply, teacher, signal];
    update(this.#screen, { steps: study.replay.moves.slice(0, ply), queue: [] });
    if (this.#onBoard.length) this.#busily(() => this.#replay());
  }

  /** The `moves` that were accepted, the last answer, and after a wrong move its `refuted` line. */
  get progress() {
    return state.kept.progress ?? { moves: [] };
  }

  get isOver() {
    return !["keeps", undefined].includes(this.progress.verdict);
  }

  /** Whether the board has yet to catch up with the last answer. */
  get isUnfolding() {
    return this.#screen.steps.length < this.#ply + this.#onBoard.length;
  }

  get isOpen() {
    return !this.isOver && !this.isUnfolding;
  }

  get #onBoard() {
    return [...this.progress.moves, ...(this.progress.refuted ?? [])];
  }

  play(move) {
    const { queue, isBusy } = this.#screen;
    if (!this.isOpen || queue.some((other) => String(other) === String(move))) return;
    notify("");
    update(this.#screen, { queue: [...queue, move], hint: null });
    if (!isBusy) this.#busily(() => {});
  }

  tryAgain() {
    const { moves, step } = this.progress;
    amend({}, { progress: { moves, step } });
    update(this.#screen, { steps: this.#screen.steps.slice(0, this.#ply + moves.length) });
  }

  /** Shows the next step of the hint. */
  async hint() {
    const [{ progress }, { hint: shown, queue, isHinting }] = [state.kept, this.#screen];
    if (!this.isOpen || queue.length || isHinting || isWhole(shown)) return;
    update(this.#screen, { isHinting: !shown });
    try {
      const hint = stepOn(shown ?? (await this.#teacher.hint(this.progress.moves)));
      if (progress === state.kept.progress && !this.#screen.queue.length) {
        amend({}, { isHelped: true });
        update(this.#screen, { hint });
      }
    } catch (problem) {
      if (!this.#signal.aborted) notify(describeProblem(problem));
    }
    update(this.#screen, { isHinting: false });
  }

  /** Does `work`, and then judges in order the moves that were made meanwhile. */
  async #busily(work) {
    update(this.#screen, { isBusy: true });
    try {
      await work();
      while (this.#screen.queue.length) await this.#judge(this.#screen.queue[0]);
    } catch (problem) {
      if (!this.#signal.aborted) notify(describeProblem(problem));
    }
    update(this.#screen, { isBusy: false, queue: [] });
  }

  async #judge(move) {
    const before = this.progress.moves;
    const answer = await this.#teacher.judge([...before, move]);
    const { verdict, replies = [], refutation = [], reason, marked, step } = answer;
    const isAccepted = ["keeps", "solved"].includes(verdict);
    const line = isAccepted
      ? { moves: [...before, move, ...replies] }
      : { moves: before, refuted: [move, ...refutation] };
    const progress = { ...line, verdict, reason, marked, step };
    const steps = await this.#stepsOf([...line.moves, ...(line.refuted ?? [])]);
    const [, ...later] = this.#screen.queue;
    const goesOn = verdict === "keeps" && !replies.length;
    if (later.length && replies.length)
      notify(`${moveName(later[0])} was not played: the turn had passed.`);
    amend({}, { progress });
    update(this.#screen, { queue: goesOn ? later : [] });
    if (verdict !== "keeps") this.#record(verdict);
    this.#unfold(steps, this.#ply + before.length + 1, progress);
  }

  /** Only the first result of a visit counts, so a second try does not hide a failure. */
  #record(verdict) {
    if (state.kept.outcome) return;
    const outcome = verdict !== "solved" ? "failed" : state.kept.isHelped ? "helped" : "solved";
    amend({}, { outcome });
    this.#teacher.record?.(outcome);
  }

  async #unfold(steps, first, progress) {
    for (let shown = first; shown <= steps.length && this.progress === progress; shown++) {
      update(this.#screen, { steps: steps.slice(0, shown) });
      const isInChain = steps[shown - 1].gained && steps[shown]?.gained;
      await pause(isInChain ? PACE.chain : PACE.move, this.#signal);
    }
  }

  async #replay() {
    const { progress } = this;
    const steps = await this.#stepsOf(this.#onBoard);
    const kept = progress === this.progress ? Infinity : this.#ply + this.progress.moves.length;
    update(this.#screen, { steps: steps.slice(0, kept) });
  }

  async #stepsOf(moves) {
    const record = recordWith(this.#study, this.#ply, moves);
    return (await replayOf({ record }, this.#signal)).moves;
  }
}
