// The browser's events: a keyboard, and a finger, pen or mouse.
import { stepBetween } from "./rules.js";

/** @import { Point } from "./rules.js" */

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
 * The keys round S or round a number pad's 5, or arrows: two at once for a diagonal.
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

/**
 * Follows one pointer at a time, and hands on its way in squares.
 * @param {SVGSVGElement} element
 * @param {SVGGElement} field The group whose coordinates are wanted.
 * @param {object} to
 * @param {(spot: Point, time: number) => void} to.down
 * @param {(spots: Point[], time: number) => void} to.move
 * @param {(time?: number) => void} to.up With no time if the browser broke the gesture off.
 * @param {(target: Element) => void} to.press A click by a screen reader or the keyboard.
 */
export function listenToPointer(element, field, to) {
  /** @type {PointerEvent | null} */
  let first = null;
  let lastUp = -Infinity;

  /** @type {(events: PointerEvent[]) => Point[]} */
  function spots(events) {
    const matrix = field.getScreenCTM()?.inverse();
    return events.map((event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
      return [x, y];
    });
  }

  element.addEventListener("pointerdown", (event) => {
    // A new primary pointer means that the end of the last one was lost.
    if (event.button || first && !event.isPrimary) return;
    if (first) to.up();
    first = event;
    element.setPointerCapture(event.pointerId);
    to.down(spots([event])[0], event.timeStamp);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== first?.pointerId) return;
    const merged = event.getCoalescedEvents?.() ?? [];
    to.move(spots([...merged, event]), event.timeStamp);
  });
  element.addEventListener("pointerup", (event) => {
    lastUp = event.timeStamp;
    if (event.pointerId !== first?.pointerId) return;
    first = null;
    to.move(spots([event]), event.timeStamp);
    to.up(event.timeStamp);
  });
  /** @param {Event} event */
  function breakOff(event) {
    if (!first || event instanceof PointerEvent && event.pointerId !== first.pointerId) return;
    first = null;
    to.up();
  }
  element.addEventListener("pointercancel", breakOff);
  addEventListener("resize", breakOff);

  element.addEventListener("click", (event) => {
    const followsPointer = event.detail && event.timeStamp - lastUp < 500;
    if (!followsPointer) to.press(/** @type {Element} */ (event.target));
  });
  element.addEventListener("keydown", (event) => {
    if (event.target === element || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    to.press(/** @type {Element} */ (event.target));
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // Safari would otherwise magnify under a resting finger, or go back on a swipe from the edge.
  element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
}
