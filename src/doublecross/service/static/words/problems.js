// What went wrong or is waiting, in the page's words rather than the server's.

import { MOST_BOXES } from "../choices.js";
import { capitalised, moveName, sentence } from "./names.js";

const side = (label) => `“${label}” must be a whole number from 1 to ${MOST_BOXES}.`;
const name = (label) => `“${label}” cannot hold a tab or any other control character.`;

// By the service's name for a field, or for what a file leaves open: the page's field, and advice.
const FIELDS = {
  rows: { field: "down", advice: side("Boxes down") },
  cols: { field: "across", advice: side("Boxes across") },
  name: { field: "name", advice: name("Your name") },
  partner: { field: "partner", advice: name("Other player") },
  size: { field: "down", advice: "Fill in “Boxes down” and “Boxes across”." },
  turn: { field: "player", advice: "Choose a player under “To move”." },
  format: { field: "format", advice: "Choose one under “Format”." },
  encoding: { field: "encoding", advice: "Choose one under “Encoding”." },
  input: { advice: "Open the file of boards that it answers." },
};

const CAUSES = {
  not_your_turn: "the turn had passed",
  seat_taken: "somebody has already taken the seat",
  seat_moved: "the seat has already been moved to another device",
  no_offer: "the request had been withdrawn",
  stale_ply: "the game had moved on",
  declined: "the rematch was declined",
  game_over: "the game was over",
  game_not_found: "there is no such game; its link is cut short, or it was removed unfinished",
  unauthorized: "this browser has no seat in that game",
  room_not_found: "there is no such room; its link is cut short, or it was removed unused",
  name_taken: "somebody in this room has that name, so add an initial or choose another",
  internal_error: "the server failed at that, and its log has the cause",
  body_too_large: "that is too much to read at once; open a part of it",
};

const causeOf = ({ code, message }) => CAUSES[code] ?? message;

/** The name of the page's field that would settle a problem or a file's fault. */
export const fieldFor = ({ field, missing }) => FIELDS[field ?? missing]?.field;

export function describeProblem(problem) {
  const wait = problem.retryAfter ? ` Try again in ${problem.retryAfter} s.` : "";
  return FIELDS[problem.field]?.advice ?? sentence(causeOf(problem)) + wait;
}

export const describeFault = ({ cause, missing }) =>
  missing in FIELDS ? `${cause}. ${FIELDS[missing].advice}` : cause;

export const describeTrouble = (problem) =>
  problem.status ? "The server is busy. Trying again…" : "Offline. Trying to reconnect…";

export const describeAction = ({ kind, move, step }) =>
  kind === "move"
    ? `your move ${moveName(move)}`
    : {
        undo: "your take-back",
        resign: "your resignation",
        join: "your request to join",
        transfer: "your request for the seat",
        takeback: step === "offer" ? "your request to take back" : "your answer to the take-back",
      }[kind];

export const describeRefusal = (action, problem) =>
  FIELDS[problem.field]?.advice ??
  `${capitalised(describeAction(action))} did not count: ${causeOf(problem)}.`;
