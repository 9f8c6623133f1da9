// Follows one finger, pen or mouse at a time, and hands on its way in squares.

/** @import { Point } from "./rules.js" */

/**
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
