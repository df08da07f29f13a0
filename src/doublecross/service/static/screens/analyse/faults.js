// @ts-check
// What is wrong with a file, and where in its text.

import { go } from "../../state/address.js";
import { html } from "../../widgets/dom.js";
import { describeFault } from "../../words/problems.js";

/** @typedef {import("payloads").Fault & {file: number}} Fault */

const SHOWN_FAULTS = 10;

/**
 * @param {{faults: Fault[], inputs?: {name: string}[]}} found
 * @param {HTMLTextAreaElement} box
 */
export function faultsShown({ faults, inputs = [] }, box) {
  /** @type {(words: string, click: () => void) => HTMLElement} */
  const link = (words, click) => html("button", { type: "button", class: "link", click }, words);

  /** @param {Fault} fault */
  function pointer(fault) {
    const input = inputs[fault.file];
    if (inputs.length > 1)
      return link(`Open ${input.name} alone`, () => go({ open: "" }, { input, isUnread: true }));
    if (!fault.line || !box.value) return null;
    return link(fault.move ? "Show the move" : `Show line ${fault.line}`, () =>
      selectFault(box, fault),
    );
  }

  const unshown = faults.length - SHOWN_FAULTS;
  return [
    ...faults
      .slice(0, SHOWN_FAULTS)
      .map((fault) => html("p", {}, describeFault(fault), pointer(fault))),
    ...(unshown > 0 ? [html("p", {}, `And ${unshown} more.`)] : []),
  ];
}

/**
 * Selects the move at fault, or else its line.
 * @param {HTMLTextAreaElement} box
 * @param {Fault} fault
 */
export function selectFault(box, { line, move }) {
  const text = box.value;
  const lines = text.split("\n").slice(0, move?.line ?? line ?? 1);
  const last = lines.at(-1) ?? "";
  // The service counts characters, of which some are two units long here.
  const before = [...last].slice(0, move?.column ?? 0).join("");
  const start = lines.join("\n").length - last.length + before.length;
  // Lines wrap, so only laying out the text before this place tells how far down it is.
  box.value = text.slice(0, start);
  const above = box.scrollHeight;
  box.value = text;
  box.setSelectionRange(start, start + (move?.text ?? last).length);
  box.focus();
  box.scrollTop = above > box.clientHeight ? above - box.clientHeight / 2 : 0;
}
