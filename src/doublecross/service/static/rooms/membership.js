// @ts-check
// What the person at this screen does in a room: entering it, asking for games, and going to them.

import { saveGame, saveSeat } from "../games/seats.js";
import { ask, persist, randomKey } from "../net/api.js";
import { go } from "../state/address.js";
import { remember } from "../state/storage.js";
import { notify, setTrouble } from "../state/store.js";
import { describeProblem } from "../words/problems.js";
import { fetchRoom } from "./live.js";
import { savedRoom, saveRoom } from "./saved.js";

/** @import { RoomSummary } from "payloads" */

/** @param {RoomSummary} room */
export const meIn = (room) => room.members.find(({ id }) => id === savedRoom(room.id).member);

/** One visit to a room's screen. Its requests go in order, each until it is answered. */
export class Visit extends EventTarget {
  #id;
  #signal;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #maySeek = false;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    super();
    this.#id = id;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#leave());
  }

  /** @param {string} name */
  async enter(name) {
    const key = savedRoom(this.#id).key ?? randomKey();
    saveRoom(this.#id, { key });
    remember("name", name);
    const joined = await this.#send("join", { json: { name }, key });
    if (!joined) return;
    saveRoom(this.#id, { member: joined.member, token: joined.token });
    // The stream must carry the new token, or the member would seem to be away.
    this.dispatchEvent(new Event("restart"));
  }

  /**
   * Asks for a game against a member, or against anybody.
   * @param {RoomSummary} room
   * @param {number} [opponent]
   */
  seek(room, opponent) {
    this.#maySeek = true;
    saveRoom(this.#id, { pausedIn: undefined });
    const event = room.event?.is_running ? room.event.number : undefined;
    this.asMember("seek", { opponent, games: meIn(room)?.games, event });
  }

  /** @param {RoomSummary} room */
  withdraw({ event }) {
    if (event?.is_running) saveRoom(this.#id, { pausedIn: event.number });
    this.asMember("withdraw");
  }

  /**
   * @param {string} route
   * @param {object} [json]
   */
  asMember(route, json) {
    this.#send(route, { json, token: savedRoom(this.#id).token });
  }

  /**
   * @param {string} route
   * @param {object} json
   */
  asHost(route, json) {
    this.#send(route, { json, token: savedRoom(this.#id).hostToken }, (problem) => {
      if (problem.code !== "unauthorized") return describeProblem(problem);
      saveRoom(this.#id, { hostToken: undefined });
      return "The host’s link that was opened here is not this room’s. It may be cut short.";
    });
  }

  /**
   * Opens a game that the member has been given. During an event, it keeps asking for one.
   * @param {RoomSummary} room
   */
  hear(room) {
    const me = meIn(room);
    if (!me || me.is_removed) return;
    this.#maySeek = me.is_seeking || (this.#maySeek && !me.game);
    if (openNewGame(room)) return;
    const isIn = room.event?.is_running && savedRoom(room.id).pausedIn !== room.event.number;
    if (isIn && !me.game && !me.is_seeking && !room.is_full && !document.hidden) this.seek(room);
  }

  /** Nobody is left waiting for a game that they would not see begin. */
  async #leave() {
    if (!this.#maySeek) return;
    await this.#last;
    try {
      await ask(`rooms/${this.#id}/withdraw`, { token: savedRoom(this.#id).token });
      openNewGame(await fetchRoom(this.#id));
    } catch {
      // The request for a game lapses by itself once its member is away.
    }
  }

  /**
   * @param {string} route
   * @param {object} options
   * @param {(problem: {code?: string}) => string} describe Puts a refusal into words.
   */
  #send(route, options, describe = describeProblem) {
    notify("");
    const attempt = () => ask(`rooms/${this.#id}/${route}`, options);
    /** @param {unknown} [problem] */
    const onTrouble = (problem) => setTrouble(attempt, problem);
    const answer = this.#last
      .then(() => persist(attempt, this.#signal, onTrouble))
      .catch((problem) => void (this.#signal.aborted || notify(describe(problem))));
    this.#last = answer;
    return answer;
  }
}

/**
 * Goes to the member's game, unless this browser has been there. Returns whether it did.
 * @param {RoomSummary} room
 */
function openNewGame(room) {
  const [me, { token, game: opened }] = [meIn(room), savedRoom(room.id)];
  if (!me?.game || me.game === opened) return false;
  saveSeat({ id: me.game, seat: me.seat, token, invite: null });
  saveGame(me.game, { room: room.id });
  saveRoom(room.id, { game: me.game });
  go({ game: me.game });
  return true;
}
