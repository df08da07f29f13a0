// Has the service read files or pasted text. An `input` is {text}, a file's {name, bytes}, or
// {files} for several. Its `choices` are what the visitor stated, and `used` those already read with.

import { question } from "../net/questions.js";
import { asField, go } from "../state/address.js";
import { notify, state } from "../state/store.js";
import { placeOfRecord } from "./source.js";

// More than the service reads, so it still refuses a file that is cut here.
const MOST_BYTES = 2 ** 20;
// The files are kept in the history entry, which browsers limit in size.
const AT_ONCE = { files: 100, megabytes: 4 };

export async function openFiles(chosen) {
  const cut = Array.from(chosen, (file) => [file.name, file.slice(0, MOST_BYTES)]);
  if (!cut.length) return;
  const size = cut.reduce((sum, [, blob]) => sum + blob.size, 0);
  if (cut.length > AT_ONCE.files || size > AT_ONCE.megabytes * 2 ** 20)
    return notify(`Open at most ${AT_ONCE.files} files, or ${AT_ONCE.megabytes} MB, at once.`);
  const files = [];
  for (const [name, blob] of cut) {
    const bytes = await blob.arrayBuffer().catch(() => null);
    if (bytes) files.push({ name, bytes });
    else return notify(`${name} cannot be read. If it is a folder, open the files in it.`);
  }
  const choices = unusedChoices(state.kept.input);
  const input = { ...(files.length > 1 ? { files } : files[0]), choices };
  go({ open: "" }, { input, isUnread: true }, { replace: "open" in state.place });
}

/** What was stated for one file says nothing of the next. These were set since it was read. */
export function unusedChoices({ choices = {}, used = {} } = {}) {
  const isNew = (field) => (choices[field] ?? "") !== (used[field] ?? "");
  const isSize = (field) => ["down", "across"].includes(field);
  const stays = (field) => (isSize(field) ? isNew("down") || isNew("across") : isNew(field));
  return Object.fromEntries(
    Object.entries(choices).map(([field, choice]) => [field, stays(field) ? choice : ""]),
  );
}

/** An input for each of its files. */
export const eachFileOf = (input) =>
  input.files?.map((file) => ({ ...file, choices: input.choices })) ?? [input];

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

/** The address of a game that was read. A link to it tells what the file left in doubt. */
export const placeOfGame = ({ record, warnings, assumed }) => ({
  ...placeOfRecord(record),
  assumed: asField(assumed),
  warnings: warnings.join("\n") || null,
});

/** Opens a game that was read. If anything was assumed, the input is kept to be read again. */
export function analyse(input, game) {
  const { line, assumed } = game;
  go(placeOfGame(game), { origin: assumed.length ? { input, line, assumed } : null });
}
