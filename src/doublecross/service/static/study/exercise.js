// A position in which the right moves have to be found.

import { pause } from "../net/api.js";
import { replayOf } from "../net/questions.js";
import { amend } from "../state/address.js";
import { notify, state, update } from "../state/store.js";
import { moveName } from "../words/names.js";
import { describeProblem } from "../words/problems.js";
import { recordWith } from "./source.js";

const REFUTATION_PACE = 600;

export class Exercise {
  #screen = state.screen;
  #study;
  #ply;
  #teacher;
  #signal;

  /**
   * It begins after `ply` moves of the study. The teacher's `judge` takes all moves since then and
   * answers {verdict, replies, refutation, reason}; its `hint` answers a {move, reason, proven}.
   */
  constructor(study, ply, teacher, signal) {
    [this.#study, this.#ply, this.#teacher, this.#signal] = [study, ply, teacher, signal];
    update(this.#screen, { steps: study.replay.moves.slice(0, ply), queue: [] });
    if (this.#onBoard.length) this.#busily(() => this.#replay());
  }

  /** The `moves` that were accepted, the last `verdict`, and after a wrong move its `refuted` line. */
  get progress() {
    return state.kept.progress ?? { moves: [] };
  }

  get isOpen() {
    return !["solved", "fails"].includes(this.progress.verdict);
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
    const { moves } = this.progress;
    amend({}, { progress: { moves } });
    update(this.#screen, { steps: this.#screen.steps.slice(0, this.#ply + moves.length) });
  }

  async hint() {
    const { progress } = state.kept;
    try {
      const hint = await this.#teacher.hint(this.progress.moves);
      if (progress === state.kept.progress) update(this.#screen, { hint });
    } catch (problem) {
      if (!this.#signal.aborted) notify(describeProblem(problem));
    }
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
    const {
      verdict,
      replies = [],
      refutation = [],
      reason,
    } = await this.#teacher.judge([...before, move]);
    const progress =
      verdict === "fails"
        ? { moves: before, refuted: [move, ...refutation], verdict, reason }
        : { moves: [...before, move, ...replies], verdict, reason };
    const steps = await this.#stepsOf([...progress.moves, ...(progress.refuted ?? [])]);
    const [, ...later] = this.#screen.queue;
    const goesOn = verdict === "keeps" && !replies.length;
    if (later.length && replies.length)
      notify(`${moveName(later[0])} was not played: the turn had passed.`);
    amend({}, { progress });
    update(this.#screen, { queue: goesOn ? later : [], steps });
    if (verdict === "solved") this.#teacher.solved?.();
    if (verdict === "fails") this.#unfold(steps, progress);
  }

  async #unfold(steps, progress) {
    const first = this.#ply + progress.moves.length + 1;
    for (let shown = first; shown <= steps.length && this.progress === progress; shown++) {
      update(this.#screen, { steps: steps.slice(0, shown) });
      await pause(REFUTATION_PACE, this.#signal);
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
