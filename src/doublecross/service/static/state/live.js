// One hosted game, kept up to date through bad connections, restarts and hidden tabs.

import { ask, backoff, events, insist, pause, randomKey } from "./api.js";
import { savedGame, saveGame } from "./saved.js";

// A game's stream ends with the game, so an offer of a rematch has to be looked for.
const REMATCH_POLL = 2000;

/** Keeps what the list of games shows, if this browser has a seat. */
export function saveSummary(state) {
  if (!Object.keys(savedGame(state.id).tokens).length) return;
  saveGame(state.id, {
    state: { ...state, moves: undefined, movers: undefined, owners: undefined },
  });
}

export class LiveGame {
  state = null;
  /** A move that has had no answer yet. */
  pending = null;
  offline = false;
  #id;
  #signal;
  #listeners;

  /** `changed` follows every change, `moved` each new move, and `refused` a refusal of ours. */
  constructor(id, signal, listeners) {
    this.#id = id;
    this.#signal = signal;
    this.#listeners = listeners;
  }

  /** Runs until the signal aborts. Throws if the game does not exist. */
  async follow() {
    const { pending } = savedGame(this.#id);
    if (pending) this.#deliver(pending);
    for (let failures = 0; !this.#signal.aborted; ) {
      const signal = this.#untilSurroundingsChange();
      // A browser allows six connections to a host, so a hidden tab holds none.
      if (document.hidden && this.state) {
        await pause(60_000, signal);
        continue;
      }
      try {
        this.accept(await ask(`games/${this.#id}`, { signal }));
        this.#setOffline(false);
        if (document.hidden) continue;
        if (this.state.is_over) await pause(this.state.rematch ? 60_000 : REMATCH_POLL, signal);
        else await this.#listen(signal);
        failures = 0;
      } catch (problem) {
        if (signal.aborted) continue;
        if (!problem.passes) throw problem;
        this.#setOffline(true);
        await pause(backoff(failures++), signal);
      }
    }
  }

  #attempt;

  #untilSurroundingsChange() {
    this.#attempt?.abort();
    const attempt = (this.#attempt = new AbortController());
    const signal = AbortSignal.any([this.#signal, attempt.signal]);
    document.addEventListener("visibilitychange", () => attempt.abort(), { signal });
    addEventListener("offline", () => attempt.abort(), { signal });
    return signal;
  }

  /** Returns when only the whole state will do. */
  async #listen(signal) {
    for await (const { id, name, data } of events(
      `games/${this.#id}/events?after=${this.state.last_event_id}`,
      signal,
    )) {
      if (name !== "move") return;
      this.state.last_event_id = Math.max(this.state.last_event_id, id);
      this.#apply(data);
    }
    if (!this.state.is_over) await pause(backoff(0), signal);
  }

  accept(state) {
    const known = this.state;
    const isStale = known && (state.ply < known.ply || state.last_event_id < known.last_event_id);
    if (isStale || JSON.stringify(state) === JSON.stringify(known)) return;
    this.state = state;
    this.#changed();
  }

  /** A move comes twice, as an answer and as an event, in either order. */
  #apply({ move, mover, gained, closed, ...standing }) {
    const state = this.state;
    if (standing.ply !== state?.ply + 1 || state.is_over) return;
    Object.assign(state, standing);
    state.moves.push(move);
    state.movers.push(mover);
    state.owners.push(...closed.map((box) => [...box, mover]));
    this.#listeners.moved({ move, mover, gained });
    this.#changed();
  }

  play(move) {
    const pending = { mover: this.state.player, move, ply: this.state.ply, move_id: randomKey() };
    saveGame(this.#id, { pending, seen: Date.now() });
    this.#deliver(pending);
  }

  async #deliver(pending) {
    this.pending = pending;
    this.#changed();
    const { mover, ...json } = pending;
    const options = { json, token: savedGame(this.#id).tokens[mover], signal: this.#signal };
    const troubled = (problem) =>
      problem.status === 429 ? this.#listeners.refused(problem) : this.#setOffline(true);
    try {
      this.#apply(await insist(`games/${this.#id}/moves`, options, troubled));
    } catch (problem) {
      if (this.#signal.aborted) return; // It is sent again when the game is next opened.
      this.#listeners.refused(problem);
    }
    if (this.pending === pending) this.#forgetPending();
    this.offline = false;
    this.#changed();
  }

  #forgetPending() {
    this.pending = null;
    saveGame(this.#id, { pending: null });
  }

  #setOffline(offline) {
    if (offline === this.offline) return;
    this.offline = offline;
    this.#changed();
  }

  #changed() {
    if (this.#signal.aborted) return;
    if (this.state) saveSummary(this.state);
    if (this.pending?.ply < this.state?.ply) this.#forgetPending();
    this.#listeners.changed();
  }
}
