// The keyboard: the keys round S or round a number pad's 5, or arrows, two at once for a diagonal.
import { stepBetween } from "./rules.js";

// By place on the keyboard, so that they work on any layout. Clockwise from up.
const KEYS = [
  ["KeyW", "Numpad8"],
  ["KeyE", "Numpad9", "PageUp"],
  ["KeyD", "Numpad6"],
  ["KeyC", "Numpad3", "PageDown"],
  ["KeyX", "Numpad2", "KeyS"],
  ["KeyZ", "Numpad1", "End"],
  ["KeyA", "Numpad4"],
  ["KeyQ", "Numpad7", "Home"],
];
const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** Whether a key is meant for the page, not for the browser, a field or a dialog. */
export const isPlain = (/** @type {KeyboardEvent} */ event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) &&
  !(event.target instanceof Element && event.target.closest("input, textarea, select, dialog"));

/**
 * @param {object} to
 * @param {(step: string) => void} to.step Its direction is as seen on the screen.
 * @param {() => void} to.undo
 * @param {() => void} to.clear
 */
export function listenToKeys(to) {
  const held = new Set();
  addEventListener("keydown", (event) => {
    if (!isPlain(event)) return;
    const step = KEYS.findIndex((codes) => codes.includes(event.code));
    if (step >= 0) event.repeat || to.step(`${step}`);
    else if (ARROWS.includes(event.code)) event.repeat || held.add(event.code);
    else if (event.key === "Backspace") to.undo();
    else if (event.key === "Escape") to.clear();
    else return;
    event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    if (!held.has(event.code)) return;
    const [left, right, up, down] = ARROWS.map((code) => +held.has(code));
    const step = stepBetween([0, 0], [right - left, down - up]);
    held.clear();
    if (step) to.step(step);
  });
  addEventListener("blur", () => held.clear());
}
