// @ts-check
// How a room and its members stand, in words.

import { countOf } from "./names.js";

/** @import { Place, RoomGame, RoomMember, RoomSummary } from "payloads" */

/** @type {Record<string, string>} */
const REASONS = { resignation: "by resignation", time: "on time", forfeit: "by forfeit" };

/** @param {{name?: string | null}} room */
export const roomName = ({ name }) => name || "Room";

/**
 * A member may have been removed because of their name, so it is no longer shown.
 * @param {RoomSummary} room
 * @param {number} id
 */
export function nameOf({ members }, id) {
  const member = members[id - 1];
  return member && !member.is_removed ? member.name : "Removed member";
}

/** @param {RoomSummary} room */
export function describeEvent({ event, is_full }) {
  if (is_full) return "This room has had all the games that a room may have. Make a new one.";
  if (!event) return "";
  if (event.is_running) return `Event ${event.number} is on. Win as many games as you can.`;
  if (!event.is_over) return "The event’s time is up. Its last games still count.";
  return `Event ${event.number} is over.`;
}

/** @param {RoomSummary} room */
export function describeWinners(room) {
  if (!room.event?.is_over) return "";
  const firsts = room.event.standings.filter(({ rank }) => rank === 1);
  const names = firsts.map(({ member }) => nameOf(room, member));
  if (!names.length) return "";
  const verb = names.length === 1 ? "wins" : "share first place";
  return `${new Intl.ListFormat("en").format(names)} ${verb}, with ${countOf(firsts[0].points, "point")}.`;
}

/**
 * @param {RoomSummary} room
 * @param {RoomMember} me
 */
export function describeMe(room, { name, is_removed, is_seeking, opponent, game }) {
  if (is_removed) return "The host has removed you from this room.";
  if (game) return "You have a game in progress.";
  if (opponent) return `Waiting for ${nameOf(room, opponent)} to accept…`;
  return is_seeking ? "Looking for an opponent…" : `You are here as ${name}.`;
}

/** @param {RoomMember} member */
export function activityOf({ is_removed, is_present, is_seeking, opponent, game }) {
  if (is_removed) return "";
  if (game) return "playing";
  if (is_seeking && !opponent) return "wants a game";
  return is_present ? "here" : "away";
}

/** @param {Place} place */
export const describePlace = ({ wins, ties, losses }) =>
  [wins && `${wins} won`, ties && `${ties} tied`, losses && `${losses} lost`]
    .filter(Boolean)
    .join(", ");

/**
 * @param {RoomSummary} room
 * @param {RoomGame} game
 */
export function describeResult(room, { members, winner, reason }) {
  if (!winner) return room.game === "boxes" ? "A tie" : "A draw";
  return `${nameOf(room, members[winner - 1])} won ${REASONS[reason ?? ""] ?? ""}`.trim();
}
