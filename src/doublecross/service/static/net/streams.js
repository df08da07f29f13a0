// Answers that come a piece at a time.

import { lost, Problem, send } from "./api.js";

// The service sends a comment every 15 s, so a stream that is silent for longer is dead.
const SILENCE_TIMEOUT = 35_000;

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
export async function* events(path, signal, token) {
  for await (const piece of pieces(
    path,
    { signal, token, method: "GET" },
    "\n\n",
    SILENCE_TIMEOUT,
  )) {
    const fields = Object.fromEntries(
      [...piece.matchAll(/(\w+): ([^\n]*)/g)].map((match) => match.slice(1)),
    );
    if (fields.data)
      yield { id: Number(fields.id), name: fields.event, data: JSON.parse(fields.data) };
  }
}

export async function* findings(path, json, signal) {
  for await (const line of pieces(path, { json, signal }, "\n", 300_000)) {
    const finding = JSON.parse(line);
    // A late failure has no status of its own, and only a busy engine is worth asking again.
    if (finding.type === "error")
      throw new Problem(finding.code === "engine_busy" ? 503 : 422, finding);
    yield finding;
  }
}
