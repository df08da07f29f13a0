// @ts-check
// The screen of a room, for its host, its members and anybody who watches.

import { followRoom, roomScreen } from "../../rooms/live.js";
import { meIn, Visit } from "../../rooms/membership.js";
import { hasPlaceIn, savedRoom, saveRoom } from "../../rooms/saved.js";
import { idIn } from "../../state/address.js";
import { isStorageRefused, recall } from "../../state/storage.js";
import { render, state } from "../../state/store.js";
import { fill, html, setText, setTitle, showScreen } from "../../widgets/dom.js";
import { timeLeft } from "../../words/clocks.js";
import { describeGame } from "../../words/hosted.js";
import { describeEvent, describeMe, describeWinners, roomName } from "../../words/room.js";
import { showGames } from "./games.js";
import { showHosting } from "./hosting.js";
import { showStandings } from "./standings.js";

/** @import { RoomMember, RoomSummary } from "payloads" */
/** @typedef {Record<string, HTMLElement>} Parts */

/** @param {AbortSignal} signal */
export async function showRoom(signal) {
  const id = idIn(/** @type {{room: string}} */ (state.place).room);
  const parts = /** @type {Parts} */ (showScreen("room", "Room"));
  const visit = new Visit(id, signal);
  const name = /** @type {HTMLInputElement} */ (parts.entrance.querySelector("input"));
  name.value = recall("name") ?? "";
  parts.entrance.onsubmit = (event) => {
    event.preventDefault();
    visit.enter(name.value.trim());
  };

  render(() => {
    const { room } = roomScreen();
    parts.root.hidden = !room;
    if (!room) return;
    drawRoom(parts, room);
    drawMe(parts, room, visit);
  }, signal);
  const ticking = setInterval(() => drawCountdown(parts), 100);
  signal.addEventListener("abort", () => clearInterval(ticking));
  showHosting(parts, id, visit, signal);
  showStandings(parts, visit, signal);
  showGames(parts, signal);

  const seen = Date.now();
  /** @param {RoomSummary} room */
  function hear(room) {
    if (hasPlaceIn(savedRoom(id))) saveRoom(id, { name: room.name, seen });
    visit.hear(room);
  }
  await followRoom(id, signal, hear, visit);
}

/**
 * @param {Parts} parts
 * @param {RoomSummary} room
 */
function drawRoom(parts, room) {
  setText(parts.title, roomName(room));
  setText(parts.settings, describeGame(room));
  setText(parts.event, `${describeEvent(room)} ${describeWinners(room)}`.trim());
  drawCountdown(parts);
}

/** @param {Parts} parts */
function drawCountdown(parts) {
  const { room, heardAt } = roomScreen();
  const left = (room?.event?.seconds_left ?? 0) - (performance.now() - heardAt) / 1000;
  setText(parts.countdown, room?.event?.is_running ? timeLeft(Math.max(left, 0)) : "");
}

/**
 * @param {Parts} parts
 * @param {RoomSummary} room
 * @param {Visit} visit
 */
function drawMe(parts, room, visit) {
  const [me, saved] = [meIn(room), savedRoom(room.id)];
  const challengers = room.members.filter(({ opponent }) => me && !me.game && opponent === me.id);
  setTitle(challengers.length ? "You are challenged" : roomName(room));
  const wasEntering = parts.entrance.contains(document.activeElement);
  parts.entrance.hidden = Boolean(saved.token);
  parts.enter.classList.toggle("primary", !saved.hostToken);
  parts.unstored.hidden = !(hasPlaceIn(saved) && isStorageRefused());
  setText(parts.status, me ? describeMe(room, me) : "");
  if (wasEntering && me) parts.status.focus({ preventScroll: true });
  parts.mine.hidden = !me || me.is_removed;
  fill(parts.challenges, [challengers, me?.games], () =>
    challengers.map((challenger) => offerOf(challenger, room, visit)),
  );
  if (!me) return;
  parts.resume.hidden = !me.game;
  parts.resume.setAttribute("href", `#game=${me.game}`);
  parts.seek.hidden = Boolean(me.game) || room.is_full;
  parts.seek.classList.toggle("primary", !me.is_seeking);
  const stop = room.event?.is_running ? "Pause" : "Cancel";
  setText(parts.seek, me.is_seeking ? stop : "Find me an opponent");
  parts.seek.onclick = () => (me.is_seeking ? visit.withdraw(room) : visit.seek(room));
}

/**
 * @param {RoomMember} challenger
 * @param {RoomSummary} room
 * @param {Visit} visit
 */
function offerOf({ id, name }, room, visit) {
  const accept = () => visit.seek(room, id);
  const decline = () => visit.asMember("decline", { member: id });
  return html(
    "li",
    { class: "offer" },
    html("span", {}, html("bdi", {}, name), " challenges you."),
    html(
      "span",
      { class: "actions" },
      html("button", { class: "primary", "data-key": `accept-${id}`, click: accept }, "Accept"),
      html("button", { "data-key": `decline-${id}`, click: decline }, "Decline"),
    ),
  );
}
