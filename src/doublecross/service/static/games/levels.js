// @ts-check
// The computer's levels that the page offers, from the weakest up.

import { LADDER } from "../choices.js";

/** @import { State } from "payloads" */

export const LEVELS = [
  { level: "beginner", description: "It often moves at random, and sometimes overlooks a box." },
  ...LADDER,
];

/** @type {Record<string, string>} */
const NUMBER_OF_NAME = { casual: "1", strong: "7", expert: "12" };

/**
 * The offered level that plays most like this one, which may be one of the service's names.
 * @param {string | number} level
 */
export const offeredLevel = (level) => NUMBER_OF_NAME[level] ?? String(level);

/**
 * The level above the computer's in this game, unless it is the top one or no computer plays.
 * @param {State} game
 */
export function nextLevel({ players }) {
  const [played] = players.flatMap(({ level, computer }) => level ?? computer ?? []);
  if (!played) return undefined;
  return LEVELS[LEVELS.findIndex(({ level }) => level === offeredLevel(played)) + 1]?.level;
}
