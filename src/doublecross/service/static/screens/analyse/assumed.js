// Says what a file left open and was assumed, and reads it again with other answers.

import { state } from "../../state/store.js";
import { analyse, read } from "../../study/files.js";
import { openField, setValues, valuesOf } from "../../widgets/dom.js";
import { letterOf } from "../../words/names.js";
import { describeFault, describeProblem, fieldFor } from "../../words/problems.js";

const listed = (words) => new Intl.ListFormat("en").format(words);

export function showAssumed(parts, { replay }, signal) {
  const { origin } = state.kept;
  if (!origin) return;
  const { input, line, assumed, isCorrected } = origin;
  const form = parts.assumed;
  const [down, across, { rules, start }] = [replay.rows - 1, replay.cols - 1, replay];
  const guesses = {
    size: `${down}×${across} boxes`,
    rules: `the ${rules} rule`,
    turn: `${letterOf(replay, start.player)} to move`,
  };
  const taken = listed(assumed.map((what) => guesses[what]));
  parts.assumption.textContent = `The file does not say, so this ${isCorrected ? "takes" : "assumes"} ${taken}.`;
  form.hidden = false;
  setValues(form, { down, across, rules, player: start.player });
  for (const label of form.querySelectorAll("[data-assumed]"))
    label.hidden = label.control.disabled = !assumed.includes(label.dataset.assumed);

  function complain(words, problem) {
    parts.objection.textContent = words;
    openField(form.elements[fieldFor(problem)]);
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    const changed = { ...input, choices: { ...input.choices, ...valuesOf(form) } };
    try {
      const { games, faults } = await read(changed, signal);
      const [game, fault] = [games, faults].map((all) => all.find((item) => item.line === line));
      const objection = fault ?? faults[0];
      if (game) analyse(changed, game, assumed);
      else complain(describeFault(objection), objection);
    } catch (problem) {
      complain(describeProblem(problem), problem);
    }
  };
}
