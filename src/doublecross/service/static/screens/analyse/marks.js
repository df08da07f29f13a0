// @ts-check
// The groups of boxes that an analysis marks on the board.

/** @import { Chain, Reason, Structure } from "payloads" */
/** @import { Group } from "../../board/marking.js" */

/** @type {(chain: Chain) => Group} */
const groupOf = ({ boxes, is_loop }) => ({
  boxes,
  label: boxes.length,
  words: `A ${is_loop ? "loop" : "chain"} of ${boxes.length}`,
});

/**
 * Every chain and loop, with its length, and the moves that give nothing away.
 * @param {Structure} structure
 * @returns {Group[]}
 */
export const structureMarks = ({ chains, safe_sticks: moves }) => [
  ...(moves.length ? [{ moves, words: "Safe moves" }] : []),
  ...chains.map(groupOf),
];

/**
 * The boxes that decide one of a mistake's lines, which its sentence speaks of, chain by chain.
 * @param {Reason} reason
 * @param {boolean} isBetter
 * @returns {Group[]}
 */
export function decidingMarks(reason, isBetter) {
  const { boxes, ending } = isBetter
    ? { boxes: reason.best_boxes, ending: reason.best_ending }
    : reason;
  const left = new Map(boxes.map((box) => [String(box), box]));
  const groups = [];
  for (const chain of [ending?.offered, ...(ending?.chains ?? [])]) {
    if (!chain?.boxes.every((box) => left.has(String(box)))) continue;
    for (const box of chain.boxes) left.delete(String(box));
    groups.push(groupOf(chain));
  }
  if (left.size) groups.push({ boxes: [...left.values()], words: "Boxes that decide" });
  return groups;
}
