// @ts-check
// The rooms that this browser hosts, or is a member of.

import { savedGame } from "../games/seats.js";
import { forget, namesUnder, recall, remember } from "../state/storage.js";
import { state } from "../state/store.js";

const ROOM = "room.";

/**
 * @typedef {object} SavedRoom
 * @property {string} id
 * @property {string | null} [name]
 * @property {number} [seen] When it was last opened.
 * @property {string} [hostToken]
 * @property {string} [key] Stored before entering, so that a lost answer loses no membership.
 * @property {number} [member]
 * @property {string} [token] The member's.
 * @property {string} [game] The last of the member's games that this browser has opened.
 * @property {number} [pausedIn] The event in which the member has asked not to be paired.
 */

/**
 * @param {string} id
 * @returns {SavedRoom}
 */
export const savedRoom = (id) => ({ id, ...recall(ROOM + id) });

/**
 * @param {string} id
 * @param {Partial<SavedRoom>} changes
 */
export const saveRoom = (id, changes) => remember(ROOM + id, { ...savedRoom(id), ...changes });

/** @param {string} id */
export const forgetRoom = (id) => forget(ROOM + id);

/** @param {SavedRoom} saved */
export const hasPlaceIn = ({ token, hostToken }) => Boolean(token || hostToken);

export const listedRooms = () =>
  namesUnder(ROOM)
    .map(savedRoom)
    .filter(hasPlaceIn)
    .sort((a, b) => (b.seen ?? 0) - (a.seen ?? 0));

/**
 * The room of the game on the screen, if this browser came to the game from one.
 * @param {string} game
 * @returns {string | undefined}
 */
export const roomOf = (game) =>
  savedGame(game).room ?? /** @type {{room?: string}} */ (state.place).room;
