// The first screen: a new game, or one of this browser's.

import { FAVOURED_SEATS, LEVELS, PRESELECTED } from "../choices.js"; // Written by page.py.
import { ask, insist, randomKey } from "../state/api.js";
import { html, showScreen } from "../widgets/dom.js";
import { saveSummary } from "../state/live.js";
import { recall, remember, savedGames, saveSeat } from "../state/saved.js";
import {
  capitalised,
  describeBoard,
  namesIn,
  onlySeat,
  sentence,
  statusOf,
} from "../words/names.js";

const LISTED_AT_FIRST = 8;
const RULES = {
  classic: "Close a box and it is yours, and you move again. Most boxes wins.",
  alternate: "Close a box and it is yours, but the turn always passes. Most boxes wins.",
  tomek: "Four in a row, column or diagonal wins. The T counts for both players.",
};

export function showHome(signal) {
  const parts = showScreen("home", "Play");
  const fields = parts.form.elements;
  fields.level.append(...LEVELS.map((value) => html("option", { value }, capitalised(value))));
  for (const [name, value] of Object.entries({ ...PRESELECTED, ...recall("form") }))
    fields[name].value = value;
  fields.name.value = recall("name") ?? "";

  function fitToChoices() {
    const isTomek = fields.game.value === "tomek";
    const shown = { boxes: !isTomek, tomek: isTomek, other: fields.size.value === "other" };
    for (const part in shown) parts[part].hidden = parts[part].disabled = !shown[part];
    parts.rule.textContent = RULES[isTomek ? "tomek" : fields.rules.value];
    const { rows, cols, rules } = boardOf(Object.fromEntries(new FormData(parts.form)));
    const seat = rules === "alternate" && FAVOURED_SEATS[rows - 2]?.[cols - 2];
    parts.favoured.hidden = !seat;
    parts.favoured.textContent = `This board favours whoever moves ${seat === 1 ? "first" : "second"}, and so draws the last stick.`;
  }
  parts.form.oninput = parts.form.onchange = fitToChoices;
  fitToChoices();

  let starting = false;
  const complain = (problem) => (parts.notice.textContent = sentence(problem.message));
  parts.form.onsubmit = async (event) => {
    event.preventDefault();
    if (starting) return;
    starting = true;
    const { name, ...choices } = Object.fromEntries(new FormData(parts.form));
    remember("form", choices);
    remember("name", name.trim());
    const post = (path, json) => insist(path, { json, key: randomKey(), signal }, complain);
    await start(choices, name.trim(), event.submitter.value, post).catch(complain);
    starting = false;
  };
  listGames(parts, signal);
}

function boardOf({ game, size, down, across, rules, wild }) {
  const anywhere = () => Math.floor(4 * Math.random());
  if (game === "tomek") return { game, wild: wild === "random" ? [anywhere(), anywhere()] : null };
  const [rows, cols] = (size === "other" ? [down, across] : [size, size]).map(
    (boxes) => Number(boxes) + 1,
  );
  return { game, rows, cols, rules };
}

async function start(choices, name, against, post) {
  const created = await post("games", {
    ...boardOf(choices),
    seat: Number(choices.seat),
    name: (against !== "together" && name) || null,
    opponent: against === "computer" ? choices.level : null,
  });
  saveSeat(created);
  if (against === "together")
    saveSeat(await post(`games/${created.id}/join`, { invite: created.invite }));
  location.hash = `game=${created.id}`;
}

function listGames(parts, signal) {
  let count = LISTED_AT_FIRST;
  function draw() {
    const games = savedGames();
    parts.none.hidden = games.length > 0;
    parts.more.hidden = games.length <= count;
    parts.games.replaceChildren(...games.slice(0, count).map(listed));
  }
  parts.more.onclick = () => {
    count = Infinity;
    draw();
  };
  draw();

  // The opponent may have moved since. A game that cannot be fetched stays as it was last seen.
  const unfinished = savedGames()
    .slice(0, count)
    .filter(({ state }) => !state.is_over);
  Promise.allSettled(
    unfinished.map(({ id }) => ask(`games/${id}`, { signal }).then(saveSummary)),
  ).then(draw);
}

function listed({ id, state, tokens, seen }) {
  const [first, second] = namesIn(state, tokens);
  const isDue = !state.is_over && state.player === onlySeat(tokens);
  const day = new Date(seen).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  return html(
    "li",
    {},
    html(
      "a",
      { href: `#game=${id}` },
      html("span", {}, html("bdi", {}, first), " vs ", html("bdi", {}, second)),
      html("span", {}, state.scores?.join("–") ?? ""),
      html(
        "small",
        {},
        html("bdi", { class: isDue ? "due" : "" }, statusOf(state, tokens)),
        ` · ${describeBoard(state)} · ${day}`,
      ),
    ),
  );
}
