// Requests that change nothing. Each is asked until it is answered or its screen is left.

import { setTrouble } from "../state/store.js";
import { ask, persist, SEARCH_TIMEOUT } from "./api.js";
import { findings } from "./streams.js";

const persistently = (attempt, signal) =>
  persist(attempt, signal, (problem) => setTrouble(attempt, problem));

export function question(path, options) {
  const timeout = options.json || options.body ? SEARCH_TIMEOUT : undefined;
  return persistently(() => ask(path, { ...options, timeout }), options.signal);
}

export const replayOf = (json, signal) => question("analysis/replay", { json, signal });

/** Streams a search's findings, until they end or `onFinding` returns true. */
export function search(route, json, signal, onFinding) {
  async function attempt() {
    for await (const finding of findings(`analysis/${route}`, json, signal)) {
      setTrouble(attempt, null);
      if (onFinding(finding)) return;
    }
  }
  return persistently(attempt, signal);
}
