// @ts-check
// Taking a move back: at once against the computer or at one screen, and otherwise by asking.

import { savedGame } from "../../games/seats.js";
import { mustAskToTakeBack, negotiate, takeBack, turnIn } from "../../games/turn.js";
import { render, state } from "../../state/store.js";
import { setAvailable, setText } from "../../widgets/dom.js";
import { namesIn } from "../../words/hosted.js";

/** @import { State } from "payloads" */

/**
 * @param {Record<string, HTMLElement>} parts
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function showTakeback(parts, id, signal) {
  /** @param {string} step */
  const answer = (step) => () => {
    negotiate(id, step);
    parts.status.focus({ preventScroll: true });
  };
  parts.undo.onclick = () => takeBack(id);
  parts.allow.onclick = answer("accept");
  parts.refuse.onclick = answer("decline");
  render(() => {
    const game = /** @type {Record<string, State>} */ (state.games)[id];
    if (!game) return;
    const [{ tokens }, { isPlaying, mayUndo }] = [savedGame(id), turnIn(id)];
    setText(parts.undo, mustAskToTakeBack(id) ? "Ask to take back" : "Take back");
    setAvailable(parts.undo, mayUndo);
    const asker = isPlaying ? game.takeback_offered_by : null;
    const isOwn = Boolean(asker && asker in tokens);
    const name = asker && namesIn(game, tokens)[asker - 1];
    const request = isOwn
      ? "You have asked to take back your last move."
      : `${name} asks to take back their last move.`;
    setText(parts.request, asker ? request : "");
    parts.takeback.hidden = !asker;
    parts.allow.hidden = isOwn;
    setText(parts.refuse, isOwn ? "Cancel" : "Refuse");
  }, signal);
}
