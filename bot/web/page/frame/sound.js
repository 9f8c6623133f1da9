// A few notes, made by the browser. They are off until the player switches them on.
import { setting } from "./settings.js";

const TUNES = {
  turn: [660, 880],
  hurry: [988, 0, 988],
  won: [523, 659, 784, 1047],
  lost: [392, 311, 262],
};
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

export const soundIsOn = () => setting("sound") === "on";

// A browser allows sound only once it has been started from a touch or a key.
for (const event of ["pointerup", "click", "keydown"]) {
  addEventListener(event, () => soundIsOn() && (audio ??= new AudioContext()).resume());
}

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!soundIsOn() || !navigator.userActivation?.hasBeenActive && !audio) return;
  audio ??= new AudioContext();
  for (const [n, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + n * NOTE_SECONDS, end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
