// Requests to the service. Paths are relative, so the page works under any prefix.

const ANSWER_TIMEOUT = 10_000;
/** A search may have to queue, and asking again would lose its place. */
export const SEARCH_TIMEOUT = 60_000;

/** A refusal by the service, or with status 0, no answer at all. */
export class Problem extends Error {
  constructor(status, { code, detail, field } = {}, retryAfter = 0) {
    super(detail ?? "the server cannot be reached");
    Object.assign(this, { status, code, field, retryAfter });
  }

  get isTemporary() {
    return [0, 408, 425, 429].includes(this.status) || this.status >= 500;
  }
}

export async function send(path, { json, body, token, key, signal, method } = {}) {
  const headers = {};
  if (json) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["Idempotency-Key"] = key;
  body ??= json && JSON.stringify(json);
  method ??= body || token ? "POST" : "GET";
  const response = await fetch(`api/${path}`, {
    method,
    headers,
    body,
    signal,
    cache: "no-store",
  }).catch(lost);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem, Number(response.headers.get("Retry-After")));
}

export function lost() {
  throw new Problem(0);
}

/** @param {string} path @param {Record<string, any>} [options] */
export async function ask(path, { timeout = ANSWER_TIMEOUT, ...options } = {}) {
  const signal = AbortSignal.any([AbortSignal.timeout(timeout), options.signal].filter(Boolean));
  const response = await send(path, { ...options, signal });
  return response.status === 204 ? null : response.json().catch(lost);
}

/** Retries while the problem is temporary. `onTrouble` gets each problem, and null at the end. */
export async function persist(attempt, signal, onTrouble = () => {}) {
  try {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (problem) {
        if (!problem.isTemporary || signal.aborted) throw problem;
        onTrouble(problem);
        await pause(backoff(failures, problem), signal);
      }
    }
  } finally {
    onTrouble(null);
  }
}

/** After an outage the clocks wait only a few seconds, so a timed game is retried more often. */
export const backoff = (failures, { retryAfter = 0 } = {}, isTimed = false) =>
  Math.max(
    Math.min(250 * 2 ** failures, isTimed ? 1000 : 4000) * (0.5 + Math.random() / 2),
    1000 * retryAfter,
  );

/** Waits, but no longer once the network is back or the signal aborts. */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    addEventListener("online", wake);
    signal?.addEventListener("abort", wake);
  });
}

/** `crypto.randomUUID` is missing without HTTPS. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** Returns a function that makes an abort signal, and aborts the last. `parent` aborts them all. */
export function successive(parent) {
  let latest;
  return () => {
    latest?.abort();
    latest = new AbortController();
    return AbortSignal.any([parent, latest.signal]);
  };
}
