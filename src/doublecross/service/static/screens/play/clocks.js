// @ts-check
// The two clocks of a timed game. They only count down from the server's last reading: the server
// alone says when a flag has fallen.

import { heardAt } from "../../games/known.js";
import { savedGame } from "../../games/seats.js";
import { render, state } from "../../state/store.js";
import { announce, html, setText } from "../../widgets/dom.js";
import { playSound } from "../../widgets/sound.js";
import { timeLeft } from "../../words/clocks.js";

/** @import { ClockReading, State } from "payloads" */

const TICK = 100;

/**
 * @param {ClockReading} clock
 * @param {number} seat
 */
function secondsLeft(clock, seat) {
  const passed = (performance.now() - heardAt.get(clock)) / 1000 - clock.paused_for;
  const used = clock.running === seat ? Math.max(passed, 0) : 0;
  return Math.max(clock.remaining[seat - 1] - used, 0);
}

/**
 * Returns an element for each player's clock, and keeps them up to date.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function runClocks(id, signal) {
  const faces = [1, 2].map(() => html("span", { class: "clock", role: "timer" }));
  let hasWarned = false;
  function draw() {
    const clock = /** @type {Record<string, State>} */ (state.games)[id]?.clock;
    if (!clock) return;
    for (const [index, face] of faces.entries()) {
      const [left, runs] = [secondsLeft(clock, index + 1), clock.running === index + 1];
      const isLow = left < Math.min(clock.seconds / 4, 20);
      setText(face, timeLeft(left));
      face.classList.toggle("running", runs);
      face.classList.toggle("low", isLow);
      if (!hasWarned && runs && isLow && index + 1 in savedGame(id).tokens) {
        hasWarned = true;
        playSound("hurry");
        announce(`${Math.floor(left)} seconds left.`);
      }
    }
  }
  const timer = setInterval(draw, TICK);
  signal.addEventListener("abort", () => clearInterval(timer));
  render(draw, signal);
  return faces;
}
