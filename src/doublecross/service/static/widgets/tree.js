// The lines tried in an analysis, as nested lists.

import { fill, html } from "./dom.js";
import { branchesOf } from "../study/lines.js";

export function showTree(list, tried, current, onPick) {
  const button = (ply, line) =>
    html(
      "button",
      {
        "data-key": `${ply}.${line.join(".")}`,
        "aria-current": ply === current.ply && String(line) === String(current.line),
        click: () => onPick(ply, line),
      },
      html("small", {}, ply + line.length),
      line.at(-1),
    );

  /** One row runs on for as long as there is a single way to go. */
  function row(ply, line) {
    const item = html("li", {}, button(ply, line));
    let next = branchesOf(tried, ply, line);
    for (; next.length === 1; next = branchesOf(tried, ply, next[0]))
      item.append(button(ply, next[0]));
    if (next.length) item.append(html("ul", {}, ...next.map((branch) => row(ply, branch))));
    return item;
  }

  const plies = [...new Set(tried.map(({ ply }) => ply))].sort((a, b) => a - b);
  fill(list, [tried, current], () =>
    plies.flatMap((ply) => branchesOf(tried, ply, []).map((line) => row(ply, line))),
  );
}
