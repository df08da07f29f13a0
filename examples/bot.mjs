// A complete bot for both games: doublecross match "cmd=node examples/bot.mjs" casual
// It takes a box if it can, and gives none away if it can help it. In Tomek it takes any cell.
// It keeps the score too, since a runner such as cutegames knows no rules and asks with `query`.
import { createInterface } from "node:readline";

let isBoxes, isClassic, width, height;
let open; // The places still free, as [column, row] from 0, by their names.
let mover, scores; // The first player is 0, and the second is 1.
let cells; // Tomek's board, row by row.

const letters = (x) =>
  x < 0 ? "" : letters(Math.floor(x / 26) - 1) + (10 + (x % 26)).toString(36);
const nameOf = ([x, y]) => letters(x) + (y + 1);
const around = ([x, y]) => [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]; // prettier-ignore

function setPosition([from, ...rest]) {
  const code = from === "fen" ? rest.shift() : "boxes_8x8_alternate_144_64_A";
  const parts = code.split("_");
  [isBoxes, isClassic] = [parts[0] === "boxes", parts[2] === "classic"];
  [height, width] = isBoxes ? parts[1].split("x").map((boxes) => 2 * boxes + 1) : [4, 4];
  // In a code, a letter is a filled place, and a number skips that many free ones.
  cells = [...parts[isBoxes ? 3 : 1].replace(/\d+/g, (count) => ".".repeat(count))];
  open = new Map();
  cells.forEach((mark, index) => {
    const point = isBoxes ? 2 * index + 1 : index; // Every second point of the grid is a stick.
    const place = [point % width, Math.floor(point / width)];
    if (mark === ".") open.set(nameOf(place), place);
  });
  mover = ["B", "O"].includes(parts.at(-1)) ? 1 : 0;
  scores = ["A", "B"].map((owner) => (isBoxes ? parts[4].split(owner).length - 1 : 0));
  rest.slice(1).forEach(play);
}

// For each box beside a stick, how many of its sides are free.
function freeSides(stick) {
  return around(stick)
    .filter(([x, y]) => x % 2 === 1 && y % 2 === 1 && x < width && y < height)
    .map((box) => around(box).filter((side) => open.has(nameOf(side))).length);
}

function play(name) {
  const place = open.get(name);
  if (!open.delete(name)) return open.clear(); // An illegal move ends the game.
  const closed = isBoxes ? freeSides(place).filter((count) => count === 0).length : 0;
  if (!isBoxes) cells[4 * place[1] + place[0]] = "XO"[mover];
  scores[mover] += closed;
  if (!(closed && isClassic)) mover = 1 - mover;
}

function hasLine(mark) {
  // A row, a column or a diagonal is its first cell and the step to its next.
  const lines = [[0, 5], [3, 3], ...[0, 1, 2, 3].flatMap((n) => [[4 * n, 1], [n, 4]])]; // prettier-ignore
  return lines.some(([first, step]) =>
    [0, 1, 2, 3].every((n) => [mark, "T"].includes(cells[first + n * step])),
  );
}

function result() {
  const lead = isBoxes ? scores[0] - scores[1] : hasLine("X") - hasLine("O");
  if (open.size > 0 && (isBoxes || lead === 0)) return "none";
  return lead > 0 ? "p1win" : lead < 0 ? "p2win" : "draw";
}

function worth(stick) {
  const sides = freeSides(stick);
  return sides.includes(1) ? 2 : sides.includes(2) ? 0 : 1;
}

setPosition(["startpos"]);
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.trim().split(/\s+/);
  if (command === "ugi") console.log("id name Example\nid author doublecross\nugiok");
  if (command === "isready") console.log("readyok");
  if (command === "position") setPosition(words);
  if (command === "quit") process.exit();
  if (command === "query") {
    const answers = { p1turn: mover === 0, gameover: result() !== "none", result: result() };
    console.log(`response ${answers[words[0]]}`);
  }
  if (command === "go") {
    const rated = [...open].map(([name, at]) => [name, (isBoxes ? worth(at) : 0) + Math.random()]);
    console.log(`bestmove ${rated.sort((a, b) => b[1] - a[1])[0]?.[0] ?? "none"}`);
  }
}
