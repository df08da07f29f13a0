// @ts-check
// A room's games: small live boards of those in progress, and a list of the finished ones.

import { Board } from "../../board/board.js";
import { roomScreen } from "../../rooms/live.js";
import { addressOf } from "../../state/address.js";
import { render, update } from "../../state/store.js";
import { classes, fill, html, setText } from "../../widgets/dom.js";
import { countOf, sidesOf } from "../../words/names.js";
import { describeResult, nameOf } from "../../words/room.js";

/** @import { RoomGame, RoomSummary } from "payloads" */

// Drawing many large boards would stall a phone, so further games show only their scores.
const MOST_DOTS_DRAWN = 2500;

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {AbortSignal} signal
 */
export function showGames(parts, signal) {
  /** @type {Map<string, LiveBoard>} */
  const boards = new Map();
  parts.history.ontoggle = () => update();
  render(() => {
    const { room, games } = roomScreen();
    if (!room) return;
    const all = Object.values(games).sort((a, b) => a.number - b.number);
    const playing = new Set(room.members.map(({ game }) => game));
    const live = all.filter(({ id, board }) => board && playing.has(id));
    for (const [id, { element }] of boards)
      if (!live.includes(games[id])) {
        element.remove();
        boards.delete(id);
      }
    const mostDrawn = MOST_DOTS_DRAWN / ((room.rows ?? 4) * (room.cols ?? 4));
    for (const [index, game] of live.entries()) {
      const board = boards.get(game.id) ?? new LiveBoard(parts.boards, room, game);
      boards.set(game.id, board);
      board.show(room, game, index < mostDrawn);
    }
    parts.idle.hidden = live.length > 0;
    drawFinished(parts, room, all.filter(({ is_over }) => is_over).reverse());
  }, signal);
}

class LiveBoard {
  #frame = html("div", { inert: "" });
  #seats = html("div");
  /** @type {Board | undefined} */
  #board;
  /** @type {RoomGame | undefined} */
  #drawn;

  /**
   * @param {HTMLElement} list
   * @param {RoomSummary} room
   * @param {RoomGame} game
   */
  constructor(list, room, game) {
    const href = addressOf({ game: game.id, room: room.id });
    this.element = html("li", {}, html("a", { href }, this.#frame, this.#seats));
    list.append(this.element);
  }

  /**
   * @param {RoomSummary} room
   * @param {RoomGame} game
   * @param {boolean} isDrawn
   */
  show(room, game, isDrawn) {
    const { board, members, scores } = game;
    if (!board) return;
    const names = members.map((id) => nameOf(room, id));
    fill(this.#seats, [names, scores, board.player], () =>
      names.map((name, index) =>
        html(
          "p",
          {
            class: classes({
              [`player-${index + 1}`]: true,
              "to-move": board.player === index + 1,
            }),
          },
          html("bdi", {}, name),
          html("span", {}, scores?.[index] ?? ""),
        ),
      ),
    );
    if (!isDrawn || game === this.#drawn) return;
    this.#drawn = game;
    this.#board ??= new Board(this.#frame, room, () => {});
    this.#board.show({
      given: room.given,
      played: board.moves.map((move, index) => ({ move, mover: board.movers[index] })),
      owners: board.owners,
      marks: sidesOf(room, names).marks,
    });
  }
}

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {RoomSummary} room
 * @param {RoomGame[]} finished
 */
function drawFinished(parts, room, finished) {
  parts.history.hidden = !finished.length;
  setText(parts.finishedCount, countOf(finished.length, "finished game"));
  if (!parts.history.hasAttribute("open")) return;
  const removed = room.members.filter(({ is_removed }) => is_removed);
  fill(parts.finished, [finished.length, removed.length], () =>
    finished.map((game) => {
      const [first, second] = game.members.map((id) => html("bdi", {}, nameOf(room, id)));
      const link = { href: addressOf({ game: game.id, room: room.id }), "data-key": game.id };
      return html(
        "li",
        {},
        html(
          "a",
          link,
          html("span", {}, first, " vs ", second),
          html("span", {}, game.scores?.join("–") ?? ""),
          html("small", {}, describeResult(room, game)),
        ),
      );
    }),
  );
}
