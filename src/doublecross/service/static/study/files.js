// Has the service read a file or pasted text. An `input` is {text} or {name, bytes}, with the
// form's `choices` for whatever it leaves open.

import { question } from "../net/questions.js";
import { go } from "../state/address.js";
import { state } from "../state/store.js";
import { placeOfRecord } from "./source.js";

// More than the service reads, so it still refuses a file that is cut here.
const MOST_BYTES = 2 ** 20;

export async function openFile(file, choices = {}) {
  if (!file) return;
  const bytes = await file.slice(0, MOST_BYTES).arrayBuffer();
  const input = { name: file.name, bytes, choices };
  go({ open: "" }, { input, isUnread: true }, { replace: "open" in state.place });
}

export function read({ name = "pasted text", bytes, text, choices }, signal) {
  const { down, across, ...stated } = choices;
  // The browser sends pasted text as UTF-8, whatever it was copied from.
  if (!bytes) stated.encoding = "utf-8";
  const query = new URLSearchParams({ name: name.slice(0, 100) });
  if (down || across) {
    query.set("rows", Number(down || across) + 1);
    query.set("cols", Number(across || down) + 1);
  }
  for (const [field, choice] of Object.entries(stated)) if (choice) query.set(field, choice);
  return question(`analysis/read?${query}`, { body: new Blob([bytes ?? text ?? ""]), signal });
}

/**
 * Opens a game that was read. If anything was assumed, the input is kept so that it can be read
 * again. `corrected` lists what the visitor has now stated; that reading replaces the guessed one.
 */
export function analyse(input, { record, warnings, line, assumed }, corrected) {
  const isCorrected = Boolean(corrected);
  const origin = { input, line, assumed: corrected ?? assumed, isCorrected };
  const kept = { warnings, origin: origin.assumed.length ? origin : null };
  go(placeOfRecord(record), kept, { replace: isCorrected });
}
