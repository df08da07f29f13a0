// The tree of tried lines. Each {ply, line} leaves the game after `ply` moves by the moves that
// `line` names. Only the tips are kept, since they imply the rest.

const startsWith = (line, start) => start.every((name, index) => line[index] === name);

const passesThrough = (tip, ply, line) => tip.ply === ply && startsWith(tip.line, line);

export function withLine(tried, ply, line) {
  if (!line.length || tried.some((tip) => passesThrough(tip, ply, line))) return tried;
  const grown = tried.findIndex((tip) => passesThrough({ ply, line }, tip.ply, tip.line));
  return grown < 0 ? [...tried, { ply, line }] : tried.with(grown, { ply, line });
}

/** Without a line's last move, and all that follows from it. */
export function withoutLine(tried, ply, line) {
  const others = tried.filter((tip) => !passesThrough(tip, ply, line));
  return withLine(others, ply, line.slice(0, -1));
}

/** The lines that go one move further, the oldest first. */
export function branchesOf(tried, ply, line) {
  const next = tried
    .filter((tip) => passesThrough(tip, ply, line))
    .map((tip) => tip.line[line.length]);
  return [...new Set(next)].filter(Boolean).map((name) => [...line, name]);
}
