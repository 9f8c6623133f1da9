// Calling a player who looks elsewhere: the browser's tab, and a few notes if they are switched on.
import { set } from "../dom.js";
import { setting } from "./settings.js";
import { t } from "./texts.js";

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

/** @type {(text: string, calling: boolean) => void} */
export function showInTab(text, calling) {
  document.title = [calling ? `● ${text}` : text, t("title")].filter(Boolean).join(" · ");
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 16 16">
    <rect x="-8" y="-8" width="16" height="16" rx="4" fill="${calling ? "#dc2838" : "#145434"}"/>
    <circle r="5.5" fill="#fff"/><path d="M0-3L2.9-.9L1.8 2.4H-1.8L-2.9-.9z"/></svg>`;
  const icon = document.querySelector("link[rel=icon]");
  if (icon) set(icon, { href: `data:image/svg+xml,${encodeURIComponent(picture)}` });
}
