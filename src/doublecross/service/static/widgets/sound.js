// @ts-check
// The game's sounds, which are synthesised here, and the button that turns them off.

import { recall, remember } from "../state/storage.js";
import { render } from "../state/store.js";
import { setText } from "./dom.js";

/** Each sound's notes, in hertz, and how many seconds each note rings. */
const SOUNDS = {
  line: { notes: [330], rings: 0.07 },
  box: { notes: [523, 784], rings: 0.14 },
  win: { notes: [523, 659, 784, 1047], rings: 0.4 },
  loss: { notes: [392, 330, 262], rings: 0.4 },
  hurry: { notes: [880, 880, 880], rings: 0.3 },
  tie: { notes: [440, 440], rings: 0.3 },
};
const VOLUME = 0.15;

/** @type {AudioContext | undefined} */
let output;

/** Returns the audio output, unless there is to be no sound. */
function wakeAudio() {
  // A browser holds sound back until the page has been touched, and would then play it all at once.
  if (recall("muted") || !navigator.userActivation.hasBeenActive) return undefined;
  output ??= new AudioContext();
  output.resume();
  return output;
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  const audio = wakeAudio();
  if (!audio) return;
  const { notes, rings } = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + (index * rings) / 3;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + rings);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + rings);
  }
}

/**
 * @param {HTMLButtonElement} button
 * @param {AbortSignal} signal
 */
export function showSoundSwitch(button, signal) {
  button.onclick = () => {
    remember("muted", !recall("muted"));
    playSound("box");
  };
  // Some browsers start sound only during a tap, and a move is heard later, when it is confirmed.
  addEventListener("click", wakeAudio, { signal });
  render(() => setText(button, recall("muted") ? "Turn sound on" : "Turn sound off"), signal);
}
