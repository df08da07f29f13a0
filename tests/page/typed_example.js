// @ts-check
// How a file of the page opts in to `tsc`. Nothing runs it. Each `@ts-expect-error` fails
// `make lint` unless the line below it is refused, so the types cannot go vague unnoticed.

/** @import { Graph, JoinEvent, MoveEvent, NewGame, PositionQuestion } from "payloads" */
/** @import { SetUp, State, Summary } from "payloads" */

/** @param {State} state */
export const isOver = (state) => state.is_over;

/** @param {State} state */
// @ts-expect-error: the field is misspelt.
export const misspelt = (state) => state.is_ovre;

/** @param {State} state */
// @ts-expect-error: Tomek has no scores.
export const firstScore = (state) => state.scores[0];

/** @param {SetUp} answer */
// @ts-expect-error: a record's fields are known too.
export const movesOf = (answer) => answer.record.move;

/** @param {Graph | Summary} line */
export const textOf = (line) => (line.type === "graph" ? line.picture.tag : line.summary);

/** @param {JoinEvent | MoveEvent} event */
export const seatOf = (event) => (event.event === "join" ? event.data.seat : event.data.mover);

/** @type {NewGame} */
export const withDefaults = {};

/** @type {PositionQuestion[]} */
export const questions = [
  { code: "tomek_16_X" },
  { record: { moves: [] }, seconds: 1 },
  // @ts-expect-error: it needs a record or a position code.
  { seconds: 1 },
];
