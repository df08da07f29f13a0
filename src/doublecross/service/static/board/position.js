/** A replay's start and some steps after it, as the board takes them, with how the game stands. */
export function positionAfter({ start }, played) {
  const standing = played.at(-1) ?? start;
  const closed = played.flatMap(({ closed, mover }) => closed.map((box) => [...box, mover]));
  return {
    standing,
    given: start.given,
    played,
    owners: [...start.owners, ...closed],
    winningLine: standing.winning_line,
    winner: standing.winner,
  };
}
