// Says what a file left open and was assumed, and reads it again with what the visitor states.

import { go, listIn } from "../../state/address.js";
import { state } from "../../state/store.js";
import { placeOfGame, read } from "../../study/files.js";
import { openField, setValues, valuesOf } from "../../widgets/dom.js";
import { capitalised, letterOf } from "../../words/names.js";
import { describeFault, describeProblem, fieldFor } from "../../words/problems.js";

const listed = (words) => new Intl.ListFormat("en").format(words);

/** The address has what is `assumed` now. The kept `origin` has all that the file left open. */
export function showAssumed(parts, { replay }, signal) {
  const { origin } = state.kept;
  const { rows, cols, rules, start } = replay;
  const [down, across, player] = [rows - 1, cols - 1, letterOf(replay, start.player)];
  const words = {
    size: `${down}×${across} boxes`,
    rules: `the ${rules} rule`,
    turn: `${player} to move`,
  };
  const among = (list) => Object.keys(words).filter((what) => list.includes(what));
  const assumed = among(listIn(state.place.assumed));
  const open = among([...(origin?.assumed ?? []), ...assumed]);
  const stated = open.filter((what) => !assumed.includes(what));
  const say = (opening, all) =>
    all.length ? `${opening} ${listed(all.map((what) => words[what]))}. ` : "";
  parts.assumption.textContent =
    say("The file does not say, so this assumes", assumed) + say("You chose", stated);
  const form = parts.assumed;
  form.hidden = !open.length;
  parts.changes.hidden = !origin;
  if (!origin) return;

  const { input, line } = origin;
  setValues(form, { ...input.choices, down, across });
  if (assumed.includes("rules"))
    form.elements.rules.options[0].text = `${capitalised(rules)} (assumed)`;
  if (assumed.includes("turn")) form.elements.player.options[0].text = `${player} (assumed)`;
  for (const label of form.querySelectorAll("[data-assumed]"))
    label.hidden = !open.includes(label.dataset.assumed);

  /** A guess that is sent back would count as stated, though a new rule may call for another. */
  function choicesMade() {
    const { down: newDown, across: newAcross, rules, player } = valuesOf(form);
    const isResized = Number(newDown) !== down || Number(newAcross) !== across;
    const size = isResized ? { down: newDown, across: newAcross } : {};
    return { ...input.choices, ...size, rules, player };
  }
  function complain(words, problem) {
    const field = form.elements[fieldFor(problem)];
    parts.objection.textContent = words;
    if (field) field.closest("label").hidden = false;
    openField(field);
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    const changed = { ...input, choices: choicesMade() };
    try {
      const { games, faults } = await read(changed, signal);
      const [game, fault] = [games, faults].map((all) => all.find((item) => item.line === line));
      const objection = fault ?? faults[0];
      if (!game) return complain(describeFault(objection), objection);
      const shown = [...form.querySelectorAll("[data-assumed]:not([hidden])")];
      const origin = { input: changed, line, assumed: shown.map(({ dataset }) => dataset.assumed) };
      const kept = { tried: state.kept.tried, origin };
      go({ ...state.place, ...placeOfGame(game) }, kept, { replace: true });
    } catch (problem) {
      complain(describeProblem(problem), problem);
    }
  };
}
