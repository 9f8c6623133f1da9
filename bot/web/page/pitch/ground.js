// The empty pitch: its surface, outline, goals, points and coordinates. Lengths are in squares.
import { svg } from "../dom.js";
import { onOutline, pointName } from "./rules.js";

/** @import { Pitch, Point } from "./rules.js" */

// Room for the coordinates, which also keeps a drag clear of a phone's swipe from the edge.
const MARGIN_X = 0.72, MARGIN_Y = 1.45;

/** @type {(from: number, to: number, by?: number) => number[]} */
const range = (from, to, by = 1) =>
  Array.from({ length: (to - from) / by + 1 }, (_, n) => from + n * by);

/** @type {(kind: string, d: string | string[]) => SVGPathElement} */
export const shape = (kind, d) => svg("path", { class: kind, d: [d].flat().join("") });

/** A line of no length, which its round cap makes a dot. @type {(point: Point) => string} */
export const dot = (point) => `M${point}h0`;

/** @type {(pitch: Pitch) => string} */
export const viewBox = ({ width, length }) =>
  `${-MARGIN_X} ${-MARGIN_Y} ${width + 2 * MARGIN_X} ${length + 2 * MARGIN_Y}`;

/** Text is laid out large and scaled down: browsers have a smallest font size. */
export const label = (/** @type {Point} */ at, /** @type {string} */ text, turned = false) =>
  svg("text", { transform: `translate(${at}) scale(${turned ? -0.02 : 0.02})`, dy: ".36em" }, text);

/** Every point that the ball can reach, goals included. @type {(pitch: Pitch) => Point[]} */
export const points = ({ width, length, goal }) =>
  range(-1, length + 1).flatMap((y) => {
    const reach = (y < 0 || y > length ? goal : width) / 2;
    return range(width / 2 - reach, width / 2 + reach).map((x) => /** @type {Point} */ ([x, y]));
  });

/** @param {Pitch} pitch */
export function surface(pitch) {
  const { width, length, goal } = pitch, left = (width - goal) / 2, right = left + goal;
  const nets = [-1, length];
  const field = points(pitch).filter(([, y]) => y >= 0 && y <= length);
  return [
    shape("field", `M0 0H${width}V${length}H0z`),
    shape("stripe", range(1, length - 1, 2).map((y) => `M0 ${y}H${width}v1H0z`)),
    shape("net", nets.map((y) => `M${left} ${y}H${right}v1H${left}z`)),
    shape("grid", [
      ...range(1, width - 1).map((x) => `M${x} 0V${length}`),
      ...range(0, length).map((y) => `M0 ${y}H${width}`),
      ...nets.flatMap((top) => [
        ...range(left, right, 0.25).map((x) => `M${x} ${top}v1`),
        ...range(top, top + 1, 0.25).map((y) => `M${left} ${y}H${right}`),
      ]),
    ]),
    shape("spots", field.map(dot)),
    shape("outline", `M0 0H${left}V-1H${right}V0H${width}V${length}H${right}v1H${left}v-1H0z`),
    shape("posts", field.filter((point) => onOutline(pitch, point)).map(dot)),
  ];
}

/**
 * Numbers on the left and letters along the bottom, where they step round the goal.
 * @type {(pitch: Pitch, flipped: boolean) => SVGElement[]}
 */
export function coordinates(pitch, flipped) {
  const { width, length, goal } = pitch;
  /** @type {(x: number, y: number) => string} */
  const name = (x, y) => pointName(pitch, flipped ? [width - x, length - y] : [x, y]);
  return [
    ...range(0, length).map((y) => label([-0.42, y], name(0, y).slice(1))),
    ...range(0, width).map((x) => {
      const below = Math.abs(x - width / 2) <= goal / 2 ? 1.27 : 0.38;
      return label([x, length + below], name(x, 0)[0]);
    }),
  ];
}
