// A game's free seat: inviting somebody to it, and taking it.

import { refreshGames } from "../../games/known.js";
import { post } from "../../games/outbox.js";
import { isSeated, listedGames, savedGame } from "../../games/seats.js";
import { declineRematch, startRematch } from "../../games/starting.js";
import { turnIn } from "../../games/turn.js";
import { amend } from "../../state/address.js";
import { recall, remember } from "../../state/storage.js";
import { notify, render, state } from "../../state/store.js";
import { setText } from "../../widgets/dom.js";
import { copy } from "../../widgets/saving.js";

const RECENT_GAMES = 8;

/** The game of this browser's whose rematch this is. Its seat is as good as an invitation. */
const gameBefore = (id) => listedGames().find((saved) => saved.state?.rematch === id);

const isFree = (id) => !isSeated(id) && turnIn(id).hasFreeSeat;

export const mayJoin = (id) => isFree(id) && Boolean(state.place.invite || gameBefore(id));

/** Why the invitation that led here gave no seat, if one did. */
export function whyNotJoined(id) {
  const { players, is_declined } = state.games[id];
  if (is_declined || !(state.place.invite || state.kept.wasInvited)) return "";
  return players.every((player) => player.joined)
    ? "This invitation has already been used, and it seats only one person."
    : "This game ended before anybody joined it.";
}

export function offerSeat(parts, id, signal) {
  const { name } = parts.join.elements;
  name.value = recall("name") ?? "";
  parts.join.onsubmit = (event) => {
    event.preventDefault();
    notify("");
    remember("name", name.value.trim());
    post({ kind: "join", game: id, invite: state.place.invite, name: name.value.trim() || null });
    parts.status.focus({ preventScroll: true });
  };
  parts.accept.onclick = () => startRematch(gameBefore(id).id, signal);
  parts.turnDown.onclick = () => declineRematch(gameBefore(id).id);
  parts.link.onfocus = () => parts.link.select();
  parts.copyInvitation.onclick = () => copy(parts.copyInvitation, parts.link.value);

  if (!isSeated(id)) {
    const finished = listedGames()
      .slice(0, RECENT_GAMES)
      .filter((saved) => !saved.state?.rematch);
    refreshGames(
      finished.map((saved) => saved.id),
      signal,
    );
  }

  render(() => {
    if (!state.games[id]) return;
    // An invitation's secret is of no more use, and the address is then the one to share.
    if (state.place.invite && !isFree(id)) amend({ invite: null }, { wasInvited: true });
    const [{ invitation = "" }, { hasFreeSeat, other }] = [savedGame(id), turnIn(id)];
    const isOffered = mayJoin(id) && !other;
    parts.accepting.hidden = !isOffered || !gameBefore(id);
    parts.join.hidden = !isOffered || !parts.accepting.hidden;
    const host = state.games[id].players.find((player) => player.joined);
    setText(parts.inviter, `${host.name || "A friend"} invites you to play`);
    parts.invitation.hidden = !(hasFreeSeat && invitation);
    if (parts.link.value !== invitation) parts.link.value = invitation;
  }, signal);
}
