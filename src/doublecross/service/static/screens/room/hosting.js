// @ts-check
// The host's part of a room's screen.

import { roomScreen } from "../../rooms/live.js";
import { savedRoom, saveRoom } from "../../rooms/saved.js";
import { amend, linkTo } from "../../state/address.js";
import { render, state } from "../../state/store.js";
import { choose } from "../../widgets/dialog.js";
import { html, valuesOf } from "../../widgets/dom.js";
import { copy } from "../../widgets/saving.js";

/** @import { Visit } from "../../rooms/membership.js" */

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {string} id
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function showHosting(parts, id, visit, signal) {
  const { host } = /** @type {{host?: string}} */ (state.place);
  if (host) {
    // A mangled link must not replace a token that works.
    saveRoom(id, { hostToken: savedRoom(id).hostToken ?? host });
    // The address is the one that people will copy, so the secret leaves it at once.
    amend({ host: null });
  }

  const link = /** @type {HTMLInputElement} */ (parts.link);
  link.value = linkTo({ room: id });
  link.onfocus = () => link.select();
  parts.copyLink.onclick = () => copy(parts.copyLink, link.value);
  parts.copyHosting.onclick = () =>
    copy(parts.copyHosting, linkTo({ room: id, host: savedRoom(id).hostToken }));

  const latestEvent = () => roomScreen().room?.event?.number ?? 0;
  parts.starting.onsubmit = (event) => {
    event.preventDefault();
    const seconds = 60 * Number(valuesOf(parts.starting).minutes);
    visit.asHost("start", { event: latestEvent() + 1, seconds });
  };
  parts.end.onclick = async () => {
    const event = latestEvent();
    const note = html("p", {}, "Games in progress will be played to their end, and will count.");
    if (await choose("End the event now?", { "": "Go on", yes: "Yes, end it" }, note))
      visit.asHost("end", { event });
  };

  render(() => {
    const isRunning = Boolean(roomScreen().room?.event?.is_running);
    parts.hosting.hidden = !savedRoom(id).hostToken;
    parts.starting.hidden = isRunning;
    parts.end.hidden = !isRunning;
  }, signal);
}
