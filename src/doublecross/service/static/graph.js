// The value of each position for the first player, with the mistakes on it.

import { classes, svg } from "./dom.js";
import { letterOf, signed } from "./words.js";

const [WIDTH, HEIGHT, INSET] = [340, 96, 8];

/** By ply; undefined where it is unproven. */
function valuesOf(plies, verdicts) {
  const values = Array(plies + 1).fill();
  for (const { number, player, value, best_value } of verdicts.values()) {
    const sign = player === 1 ? 1 : -1;
    if (value !== null) values[number] = sign * value;
    if (best_value !== null) values[number - 1] = sign * best_value;
  }
  return values;
}

export function drawGraph(replay, verdicts, ply, onPick) {
  const plies = replay.moves.length;
  const values = valuesOf(plies, verdicts);
  const largest = Math.max(1, ...values.map((value) => Math.abs(value ?? 0)));
  const x = (at) => INSET + ((WIDTH - 2 * INSET) * at) / plies;
  const y = (value) => HEIGHT / 2 - ((HEIGHT / 2 - INSET) * value) / largest;
  const proven = [...values.keys()].filter((at) => values[at] !== undefined);
  const points = (clamp) => proven.map((at) => [x(at), y(clamp(values[at]))]);
  const area = (player, clamp) =>
    svg("polygon", {
      class: `area player-${player}`,
      points: [x(proven[0] ?? 0), y(0), ...points(clamp), x(plies), y(0)],
    });
  const unprovenWidth = proven[0] === 0 ? 0 : proven.length ? x(proven[0]) : WIDTH;
  const mistakes = [...verdicts.values()].filter((verdict) => verdict.boxes_lost);

  const graph = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `The value of each position. ${proven.length} of ${plies + 1} are proven; mistakes: ${mistakes.length}.`,
      click({ clientX }) {
        const { left, width } = graph.getBoundingClientRect();
        onPick(
          Math.round(((((clientX - left) / width) * WIDTH - INSET) / (WIDTH - 2 * INSET)) * plies),
        );
      },
    },
    svg(
      "pattern",
      {
        id: "hatch",
        width: 6,
        height: 6,
        patternUnits: "userSpaceOnUse",
        patternTransform: "rotate(45)",
      },
      svg("path", { class: "hatch", d: "M3 0V6" }),
    ),
    svg("rect", { width: unprovenWidth, height: HEIGHT, fill: "url(#hatch)" }),
    unprovenWidth > 55
      ? svg("text", { x: unprovenWidth / 2, y: y(0) - 5, "text-anchor": "middle" }, "unproven")
      : null,
    area(1, (value) => Math.max(value, 0)),
    area(2, (value) => Math.min(value, 0)),
    svg("path", { class: "axis", d: `M0 ${y(0)}H${WIDTH}` }),
    svg("polyline", { class: "curve", points: points((value) => value) }),
    svg("text", { x: 4, y: 12 }, `${letterOf(replay, 1)} ${signed(largest)}`),
    svg("text", { x: 4, y: HEIGHT - 5 }, `${letterOf(replay, 2)} ${signed(largest)}`),
    svg("path", { class: "cursor", d: `M${x(ply)} 0V${HEIGHT}` }),
    ...mistakes.map(({ number, changed_result }) =>
      svg("circle", {
        class: classes({ mistake: true, decisive: changed_result }),
        cx: x(number),
        cy: y(values[number]),
        r: changed_result ? 4.5 : 3,
      }),
    ),
  );
  return graph;
}
