// The game that an address names: `review` a hosted one, `analyse` a position's code, or `record`
// with `moves` a whole game, so that a link to it works anywhere.

import { savedGame } from "../games/seats.js";
import { Problem } from "../net/api.js";
import { question, replayOf } from "../net/questions.js";
import { asField, idIn, listIn } from "../state/address.js";
import { withShownNames } from "../words/hosted.js";
import { moveName, moveNamed, sidesOf } from "../words/names.js";

export function placeOfRecord({ moves, ...rest }) {
  const bytes = new TextEncoder().encode(JSON.stringify(rest));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const record = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return { record, moves: asField(moves.map(moveName)) };
}

function recordAt(place) {
  try {
    const text = atob(place.record.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
    const record = JSON.parse(new TextDecoder().decode(bytes));
    return { ...record, moves: listIn(place.moves).map((name) => moveNamed(record, name)) };
  } catch {
    throw new Problem(400, { detail: "this link is cut short or damaged" });
  }
}

async function fetchRecord(place, signal) {
  if (place.review) return question(`games/${idIn(place.review)}/record`, { signal });
  if (place.record) return recordAt(place);
  const path = "analysis/read?format=code&encoding=utf-8&name=this+link";
  const { games, faults } = await question(path, { body: place.analyse, signal });
  if (!games.length) throw new Problem(400, { detail: faults[0].cause });
  return games[0].record;
}

/** A record with its replay, and what to call its players. */
export async function studyOf(record, signal) {
  const replay = await replayOf({ record }, signal);
  return { record, replay, ...sidesOf(replay, record.players) };
}

/** `original` is the record as it came, before a player in this browser was called "You" in it. */
export async function studyAt(place, signal) {
  const original = await fetchRecord(place, signal);
  const record = place.review ? withShownNames(original, savedGame(idIn(place.review))) : original;
  return { ...(await studyOf(record, signal)), original };
}

/** The fields of an address that say which game it is, and what its file left in doubt. */
export const sourceOf = ({ review, analyse, record, moves, assumed, warnings }) => ({
  review,
  analyse,
  record,
  moves,
  assumed,
  warnings,
});

/** The record with its first `ply` moves and then `moves`. Its result no longer applies. */
export const recordWith = ({ record }, ply, moves) => ({
  ...record,
  result: undefined,
  moves: [...record.moves.slice(0, ply), ...moves],
});
