// @ts-check
// Time limits and the time left, as text.

/**
 * A time limit as players write it: "5+3" is 5 minutes, and 3 more seconds after each turn.
 * @param {{ seconds: number, increment?: number }} control
 */
export function timeLimit({ seconds, increment = 0 }) {
  return seconds % 60 ? `${seconds} s + ${increment} s` : `${seconds / 60}+${increment}`;
}

/** @param {{ seconds: number, increment?: number }} control */
export function explainTimeLimit({ seconds, increment }) {
  const count = (/** @type {number} */ number, /** @type {string} */ unit) =>
    `${number} ${unit}${number === 1 ? "" : "s"}`;
  const total = seconds % 60 ? count(seconds, "second") : count(seconds / 60, "minute");
  const gain = increment ? `, and gains ${count(increment, "second")} after each turn` : "";
  return `Each player has ${total}${gain}. The clocks start once both have moved.`;
}

/**
 * "1:05:00", "4:07", or with tenths in the last ten seconds, "0:09.4".
 * @param {number} seconds
 */
export function timeLeft(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  const tenths = seconds < 10 ? `.${Math.floor(seconds * 10) % 10}` : "";
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}${tenths}`;
}
