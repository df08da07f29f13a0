// @ts-check
// Follows a room through bad connections, restarts and hidden tabs. One stream carries all of it.

import { ask, backoff, pause, successive } from "../net/api.js";
import { events } from "../net/streams.js";
import { setTrouble, state, update } from "../state/store.js";
import { savedRoom } from "./saved.js";

/** @import { RoomGame, RoomState, RoomSummary } from "payloads" */
/** @typedef {{code: string, retryAfter: number, isTemporary: boolean}} Refusal */

// A room is polled while its tab is hidden, or the server has no room for its stream.
const ROOM_POLL = 2000;
const NO_ROOM = ["too_many_streams", "rate_limited"];

/**
 * @typedef {object} RoomScreen What the screen has heard of its room.
 * @property {RoomSummary} [room]
 * @property {number} heardAt When, by `performance.now()`.
 * @property {Record<string, RoomGame>} games
 */

export const roomScreen = () => /** @type {RoomScreen} */ (state.screen);

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<RoomState>}
 */
export const fetchRoom = (id, signal) =>
  ask(`rooms/${id}`, { method: "GET", token: savedRoom(id).token, signal });

/**
 * Runs until the signal aborts, and throws if the room does not exist. `onRoom` gets each new
 * summary. The stream is opened again whenever `restarts` has an event "restart".
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(room: RoomSummary) => void} onRoom
 * @param {EventTarget} restarts
 */
export async function followRoom(id, signal, onRoom, restarts) {
  const screen = roomScreen();
  const connect = successive(signal);
  document.addEventListener("visibilitychange", connect, { signal });
  restarts.addEventListener("restart", connect, { signal });
  signal.addEventListener("abort", () => setTrouble(signal, null));
  screen.games = {};
  let [failures, refusedUntil] = [0, 0];

  /** @param {RoomSummary} room */
  function accept(room) {
    failures = 0;
    setTrouble(signal, null);
    Object.assign(screen, { room, heardAt: performance.now() });
    update();
    onRoom(room);
  }

  /** @param {AbortSignal} connection */
  async function listen(connection) {
    const { token } = savedRoom(id);
    for await (const { name, data } of events(`rooms/${id}/events`, connection, token)) {
      if (name === "room") accept(data);
      else if (name === "game") screen.games[data.id] = data;
      update();
    }
    await pause(backoff(0), connection);
  }

  /** @param {AbortSignal} connection */
  async function poll(connection) {
    const { games, ...room } = await fetchRoom(id, connection);
    screen.games = Object.fromEntries(games.map((game) => [game.id, game]));
    accept(room);
    await pause(ROOM_POLL, connection);
  }

  while (!signal.aborted) {
    const connection = connect();
    try {
      await (document.hidden || Date.now() < refusedUntil ? poll : listen)(connection);
    } catch (error) {
      const problem = /** @type {Refusal} */ (error);
      if (connection.aborted) continue;
      if (!problem.isTemporary) throw problem;
      if (NO_ROOM.includes(problem.code) && Date.now() >= refusedUntil) {
        refusedUntil = Date.now() + Math.max(1000 * problem.retryAfter, ROOM_POLL);
        continue;
      }
      setTrouble(signal, problem);
      await pause(backoff(failures++, problem), connection);
    }
  }
}
