// @ts-check
// Rooms on the home page: making one, and the list of this browser's.

import { ask, randomKey } from "../../net/api.js";
import { forgetRoom, listedRooms, saveRoom } from "../../rooms/saved.js";
import { addressOf, go } from "../../state/address.js";
import { notify, render } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { fill, html } from "../../widgets/dom.js";
import { timeLimit } from "../../words/clocks.js";
import { describeBoard } from "../../words/names.js";
import { describeProblem } from "../../words/problems.js";
import { roomName } from "../../words/room.js";

/** @import { NewRoom, RoomClock } from "payloads" */
/** @import { SavedRoom } from "../../rooms/saved.js" */

// The first is preselected, since without a clock one absent player keeps another waiting.
const CLOCKS = [
  { seconds: 180, increment: 2 },
  { seconds: 60, increment: 1 },
  { seconds: 600, increment: 5 },
  null,
];

/**
 * Asking again for the same room finds it, if only the answer was lost.
 * @type {Map<string, string>}
 */
const keys = new Map();

/**
 * Asks for a name and a clock, and then makes a room and opens it.
 * @param {NewRoom} board
 * @param {RoomClock | null} chosenClock
 * @param {AbortSignal} signal
 */
export async function makeRoom(board, chosenClock, signal) {
  const offered = chosenClock ? [chosenClock, ...CLOCKS] : CLOCKS;
  const clocks = new Map(offered.map((clock) => [clock ? timeLimit(clock) : "None", clock]));
  const clock = html("select", {}, ...[...clocks.keys()].map((label) => html("option", {}, label)));
  const name = html("input", { maxlength: 40, placeholder: "optional", autocomplete: "off" });
  // Left to the browser, Enter would press the first button, which cancels.
  name.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    name.closest("dialog").close("yes");
  };
  const answer = await choose(
    "Make a room",
    { "": "Cancel", yes: "Make the room" },
    html("p", {}, "A room is one link at which a class or a club plays, with live standings."),
    html("p", { class: "quiet" }, `${describeBoard(board)}, as chosen under “Settings”.`),
    html("label", {}, "Name of the room", name),
    html("label", {}, "Clock: minutes each + seconds gained a turn", clock),
  );
  if (!answer) return;

  const json = { ...board, name: name.value.trim() || null, clock: clocks.get(clock.value) };
  const request = JSON.stringify(json);
  keys.set(request, keys.get(request) ?? randomKey());
  notify("");
  try {
    const { id, token } = await ask("rooms", { json, key: keys.get(request) });
    keys.delete(request);
    saveRoom(id, { hostToken: token, name: json.name, seen: Date.now() });
    if (!signal.aborted) go({ room: id });
  } catch (problem) {
    notify(`No room was made. ${describeProblem(problem)}`);
  }
}

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {AbortSignal} signal
 */
export function listRooms(parts, signal) {
  render(() => {
    const rooms = listedRooms();
    parts.yourRooms.hidden = !rooms.length;
    fill(parts.rooms, rooms, () => rooms.map(row));
  }, signal);
}

/** @param {SavedRoom} saved */
function row(saved) {
  const { id, hostToken, seen = 0 } = saved;
  const day = new Date(seen).toLocaleDateString(undefined, { month: "short", day: "numeric" });
  async function remove() {
    const role = hostToken ? "its host" : "a member";
    const warning = html("p", {}, `The room goes on, but this browser will no longer be ${role}.`);
    if (await choose("Forget this room?", { "": "Keep it", yes: "Forget it" }, warning))
      forgetRoom(id);
  }
  const label = { "aria-label": `Forget ${roomName(saved)}`, "data-key": `forget-${id}` };
  return html(
    "li",
    {},
    html(
      "a",
      { href: addressOf({ room: id }), "data-key": id },
      html("bdi", {}, roomName(saved)),
      html("small", {}, `You are ${hostToken ? "the host" : "a member"} · ${day}`),
    ),
    html("button", { ...label, class: "remove", click: remove }, "×"),
  );
}
