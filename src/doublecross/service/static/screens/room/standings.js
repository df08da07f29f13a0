// @ts-check
// A room's members, in the order of their points, with what can be done about each.

import { roomScreen } from "../../rooms/live.js";
import { meIn } from "../../rooms/membership.js";
import { savedRoom } from "../../rooms/saved.js";
import { render, update } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { classes, fill, html, setText, valuesOf } from "../../widgets/dom.js";
import { activityOf, describePlace, nameOf } from "../../words/room.js";

/** @import { Place, RoomMember, RoomSummary } from "payloads" */
/** @import { Visit } from "../../rooms/membership.js" */

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function showStandings(parts, visit, signal) {
  /**
   * A busy room changes every second, and a button that was built again would lose its click.
   * @type {Record<number, HTMLElement>}
   */
  const rows = {};
  const newRow = () =>
    html("tr", {}, html("td"), html("th", { scope: "row" }), html("td"), html("td"));
  parts.period.onchange = () => update();
  render(() => {
    const { room } = roomScreen();
    if (!room) return;
    const event = valuesOf(parts.period).period === "event" ? room.event : null;
    const places = (event ?? room).standings;
    const unplaced = room.members.filter(
      ({ id, is_removed }) => !is_removed && !places.some(({ member }) => member === id),
    );
    setText(parts.ranking, places.length ? "Standings" : "Who is here");
    parts.period.hidden = !room.event;
    parts.table.hidden = !places.length && !unplaced.length;
    parts.nobody.hidden = !parts.table.hidden;

    const listed = [...places.map(({ member }) => room.members[member - 1]), ...unplaced];
    const shown = listed.map((member, index) => {
      const row = (rows[member.id] ??= newRow());
      drawRow(row, room, member, places[index], visit);
      return row;
    });
    fill(
      parts.members,
      listed.map(({ id }) => id),
      () => shown,
    );

    const query = event ? `?event=${event.number}` : "";
    parts.downloads.hidden = parts.scoring.hidden = !places.length;
    parts.csv.setAttribute("href", `api/rooms/${room.id}/standings${query}`);
    parts.records.setAttribute("href", `api/rooms/${room.id}/records${query}`);
  }, signal);
}

/**
 * @param {HTMLElement} row
 * @param {RoomSummary} room
 * @param {RoomMember} member
 * @param {Place | undefined} place
 * @param {Visit} visit
 */
function drawRow(row, room, member, place, visit) {
  const [rank, who, points, actions] = row.children;
  const [me, name] = [meIn(room), nameOf(room, member.id)];
  const details = [activityOf(member), place && describePlace(place)].filter(Boolean).join(" · ");
  row.className = classes({ me: member === me, away: !member.is_present });
  setText(rank, String(place?.rank ?? ""));
  fill(who, [name, details], () => [
    html("bdi", {}, name),
    ...(member.is_bot ? [" ", html("span", { class: "badge" }, "bot")] : []),
    html("small", {}, details),
  ]);
  fill(points, [place?.points], () => (place ? [html("b", {}, place.points)] : []));

  const isFree = me && !me.is_removed && !me.game && !room.event?.is_running && !room.is_full;
  const mayChallenge = isFree && member.is_present && member !== me && member.id !== me.opponent;
  const mayRemove = Boolean(savedRoom(room.id).hostToken) && !member.is_removed;
  fill(actions, [mayChallenge, mayRemove], () => [
    mayChallenge ? challengeButton(member, visit) : "",
    mayRemove ? removeButton(member, visit) : "",
  ]);
}

/**
 * @param {RoomMember} member
 * @param {Visit} visit
 */
function challengeButton({ id, name }, visit) {
  function challenge() {
    const { room } = roomScreen();
    if (room) visit.seek(room, id);
  }
  const label = { "aria-label": `Challenge ${name}`, "data-key": `challenge-${id}` };
  return html("button", { ...label, click: challenge }, "Challenge");
}

/**
 * @param {RoomMember} member
 * @param {Visit} visit
 */
function removeButton({ id, name }, visit) {
  async function remove() {
    const note = html("p", {}, "They lose any game that they are playing. Earlier results stay.");
    if (await choose(`Remove ${name}?`, { "": "Let them stay", yes: "Yes, remove" }, note))
      visit.asHost("remove", { member: id });
  }
  const label = { "aria-label": `Remove ${name}`, "data-key": `remove-${id}` };
  return html("button", { ...label, class: "remove", click: remove }, "×");
}
