// The variations tried at one move of a game, as the items of nested lists.

import { html } from "./dom.js";
import { branchesOf } from "../study/lines.js";

export function branchesFrom(ply, tried, current, onPick) {
  const button = (line) =>
    html(
      "button",
      {
        tabindex: -1,
        "aria-current": ply === current.ply && String(line) === String(current.line),
        click: () => onPick(ply, line),
      },
      html("small", {}, ply + line.length),
      line.at(-1),
    );

  /** One row runs on for as long as there is a single way to go. */
  function row(line) {
    const item = html("li", {}, button(line));
    let next = branchesOf(tried, ply, line);
    for (; next.length === 1; next = branchesOf(tried, ply, next[0])) item.append(button(next[0]));
    if (next.length) item.append(html("ul", {}, ...next.map(row)));
    return item;
  }

  return branchesOf(tried, ply, []).map(row);
}
