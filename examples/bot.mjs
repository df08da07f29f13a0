// A complete bot for both games: doublecross match "cmd=node examples/bot.mjs" casual
// It takes a box if it can, and gives none away if it can help it. In Tomek it takes any cell.
import { createInterface } from "node:readline";

let open, isBoxes, width, height; // The places still free, as [column, row] from 0, by their names.
const letters = (x) =>
  x < 0 ? "" : letters(Math.floor(x / 26) - 1) + (10 + (x % 26)).toString(36);
const nameOf = ([x, y]) => letters(x) + (y + 1);

function setPosition([from, ...rest]) {
  const parts = (from === "fen" ? rest.shift() : "boxes_8x8_alternate_144_64_A").split("_");
  isBoxes = parts[0] === "boxes";
  [height, width] = isBoxes ? parts[1].split("x").map((boxes) => 2 * boxes + 1) : [4, 4];
  // In a code, a letter is a filled place, and a number skips that many free ones.
  const places = parts[isBoxes ? 3 : 1].replace(/\d+/g, (count) => ".".repeat(count));
  open = new Map();
  [...places].forEach((mark, index) => {
    const point = isBoxes ? 2 * index + 1 : index; // Every second point of the grid is a stick.
    const place = [point % width, Math.floor(point / width)];
    if (mark === ".") open.set(nameOf(place), place);
  });
  for (const move of rest.slice(1)) open.delete(move);
}

function worth([x, y]) {
  const around = (x, y) => [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]; // prettier-ignore
  const boxes = around(x, y).filter(
    ([x, y]) => x % 2 === 1 && y % 2 === 1 && x < width && y < height,
  );
  const sides = boxes.map((box) => around(...box).filter((side) => open.has(nameOf(side))).length);
  return sides.includes(1) ? 2 : sides.includes(2) ? 0 : 1;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.trim().split(/\s+/);
  if (command === "ugi") console.log("id name Example\nugiok");
  if (command === "isready") console.log("readyok");
  if (command === "position") setPosition(words);
  if (command === "quit") process.exit();
  if (command === "go") {
    const rated = [...open].map(([name, at]) => [name, (isBoxes ? worth(at) : 0) + Math.random()]);
    console.log(`bestmove ${rated.sort((a, b) => b[1] - a[1])[0]?.[0] ?? "none"}`);
  }
}
