// Requests to the service. Paths are relative, so the page works under any prefix.

const ANSWER_TIMEOUT = 10_000;
// The service sends a comment every 15 s, so a stream that is silent for longer is dead.
const SILENCE_TIMEOUT = 35_000;

/** A refusal by the service, or with status 0, no answer at all. */
export class Problem extends Error {
  constructor(status, { code, detail } = {}, retryAfter = 0) {
    super(detail ?? "the server cannot be reached");
    Object.assign(this, { status, code, retryAfter });
  }

  get passes() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export async function send(path, { json, body, token, key, signal } = {}) {
  const headers = {};
  if (json) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["Idempotency-Key"] = key;
  body ??= json && JSON.stringify(json);
  const method = body || token ? "POST" : "GET";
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

function lost() {
  throw new Problem(0);
}

export async function ask(path, options = {}) {
  const signal = AbortSignal.any(
    [AbortSignal.timeout(ANSWER_TIMEOUT), options.signal].filter(Boolean),
  );
  return (await send(path, { ...options, signal })).json().catch(lost);
}

/** Asks until there is an answer or a lasting refusal. The request must be safe to repeat. */
export async function insist(path, options, onTrouble = () => {}) {
  for (let failures = 0; ; failures++) {
    try {
      return await ask(path, options);
    } catch (problem) {
      if (!problem.passes || options.signal.aborted) throw problem;
      onTrouble(problem);
      await pause(Math.max(backoff(failures), 1000 * problem.retryAfter), options.signal);
    }
  }
}

export const backoff = (failures) =>
  Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);

/** Waits, but no longer once the network is back or the signal aborts. */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : milliseconds);
    addEventListener("online", wake);
    signal.addEventListener("abort", wake);
  });
}

/** The pieces of a streamed answer, as each one is complete. */
async function* pieces(path, options, separator, silence) {
  const watchdog = new AbortController();
  const watch = () => setTimeout(() => watchdog.abort(), silence);
  let timer = watch();
  try {
    const { body } = await send(path, {
      ...options,
      signal: AbortSignal.any([options.signal, watchdog.signal]),
    });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; reader; ) {
      const { done, value } = await reader.read().catch(lost);
      if (done) return;
      clearTimeout(timer);
      timer = watch();
      const complete = (rest + value).split(separator);
      rest = complete.pop();
      for (const piece of complete) {
        if (options.signal.aborted) lost();
        yield piece;
      }
    }
  } finally {
    clearTimeout(timer);
    watchdog.abort();
  }
}

/** Server-Sent Events, read by hand: EventSource hides both the comments and why it failed. */
export async function* events(path, signal) {
  for await (const piece of pieces(path, { signal }, "\n\n", SILENCE_TIMEOUT)) {
    const fields = Object.fromEntries(
      [...piece.matchAll(/(\w+): ([^\n]*)/g)].map((match) => match.slice(1)),
    );
    if (fields.data)
      yield { id: Number(fields.id), name: fields.event, data: JSON.parse(fields.data) };
  }
}

export async function* findings(path, json, signal) {
  for await (const line of pieces(path, { json, signal }, "\n", 300_000)) yield JSON.parse(line);
}

/** `crypto.randomUUID` is missing without HTTPS. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
