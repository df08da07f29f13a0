// The themes of puzzles, and how far this browser has come in each.

import { question } from "../../net/questions.js";
import { addressOf } from "../../state/address.js";
import { progressIn } from "../../state/progress.js";
import { render } from "../../state/store.js";
import { fill, html, showScreen } from "../../widgets/dom.js";

export async function showThemes(signal) {
  const themes = await question("puzzles/themes", { signal });
  const parts = showScreen("themes", "Puzzles");
  render(() => {
    const progress = themes.map(({ theme }) => progressIn(theme));
    fill(parts.themes, progress, () => themes.map((theme, index) => card(theme, progress[index])));
  }, signal);
}

function card({ theme, title, introduction, count }, { solved, last }) {
  const link = (place, label, kind = "") =>
    html("a", { class: `button ${kind}`, href: addressOf({ puzzles: theme, ...place }) }, label);
  const links = last
    ? [link({ after: last }, "Continue", "primary"), link({ example: "" }, "Introduction")]
    : [link({ example: "" }, "Begin", "primary")];
  return html(
    "li",
    { class: "card" },
    html("h2", {}, title),
    html("p", {}, introduction.split(/(?<=\.) /)[0]),
    html(
      "label",
      {},
      `${solved.length} of ${count} solved`,
      html("progress", { max: count, value: solved.length }),
    ),
    html("div", { class: "actions" }, ...links),
  );
}
