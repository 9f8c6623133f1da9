// What is drawn on the pitch, as in the chat's picture. A mark keeps to its own edge or point.
import { svg } from "../dom.js";
import { dot, label, shape } from "./ground.js";
import { playFrom } from "./rules.js";

/** @import { Game, Pitch, Point, Position, Side, Turn } from "./rules.js" */
/**
 * A path from the ball that is shown but not played: a hint, or with a letter a proposal.
 * @typedef {{steps: string, letter?: string}} Suggestion
 */

// How far before a step's end its arrowhead or letter stands: the spot farthest from other edges.
const CLEARING = 0.42;
const INKS = 7;

/** The class that gives a proposal its colour. @type {(letter: string) => string} */
export const ink = (letter) => `ink${(letter.charCodeAt(0) - 65) % INKS}`;

/** @type {(points: Point[]) => string} */
const route = (points) => `M${points.join("L")}`;
/** @type {(points: Point[]) => Point[][]} */
const edges = (points) => points.slice(1).map((to, n) => [points[n], to]);
/** @type {(kind: string, at: Point, r?: number) => SVGElement} */
export const ring = (kind, [cx, cy], r = 0.145) => svg("circle", { class: kind, cx, cy, r });

/** @type {(edge: Point[], back: number, aside?: number) => Point} */
function beforeEnd([from, to], back, aside = 0) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const x = (to[0] - from[0]) / length, y = (to[1] - from[1]) / length;
  return [to[0] - x * back - y * aside, to[1] - y * back + x * aside];
}

/** @type {(edge: Point[]) => string} */
const arrowhead = (edge) =>
  route(
    [[-0.16, 0], [0.14, 0.15], [0.14, -0.15]].map(([b, a]) => beforeEnd(edge, CLEARING + b, a)),
  );

/** The older lines. @type {(kept: Point[][], turns: Turn[]) => SVGElement[]} */
export const played = (kept, turns) => [
  shape("played", kept.map(route)),
  ...["first", "second"].map((side) =>
    shape(`played ${side}`, turns.filter((t) => t.side === side).map((t) => route(t.points)))
  ),
  shape("joints", [...kept, ...turns.map((turn) => turn.points)].flat().map(dot)),
];

/**
 * Turns that stand out, as one element for each step.
 * @type {(kind: string, turns: Turn[]) => SVGElement[]}
 */
export const bright = (kind, turns) =>
  turns.flatMap(({ side, points }) =>
    edges(points).map((edge) =>
      svg(
        "g",
        { class: `${kind} ${side}` },
        ...kind === "trial" ? [shape("track", route(edge))] : [],
        svg("path", { class: "stroke", d: route(edge), pathLength: 1 }),
        shape("head", arrowhead(edge)),
        shape("end", dot(edge[1])),
      )
    )
  );

/** @type {(position: Position, suggestions: Suggestion[], flipped: boolean) => SVGElement[]} */
export function suggested(position, suggestions, flipped) {
  const routes = suggestions.map(({ steps, letter }) => {
    const points = [position.ball];
    for (const turn of playFrom(position, steps).turns) points.push(...turn.points.slice(1));
    return { points, letter, colour: letter ? ink(letter) : "" };
  });
  /** @type {(edge: Point[]) => string} */
  const name = (edge) => edge.map(String).sort().join();
  /** @type {(edge: Point[]) => typeof routes} */
  const users = (edge) =>
    routes.filter((each) => edges(each.points).some((other) => name(other) === name(edge)));
  /** @type {SVGElement[][]} */
  const [tracks, paths, signs] = [[], [], []];
  for (const each of routes) {
    const { points, letter, colour } = each, steps = edges(points);
    if (!steps.length) continue;
    signs.unshift(ring(letter ? `proposal-end ${colour}` : "hint-end", points[steps.length]));
    if (!letter) {
      paths.push(shape("hint", route(points)), shape("hint-heads", steps.map(arrowhead)));
      continue;
    }
    tracks.push(shape("proposal-track", route(points)));
    // An edge that several share is divided between them.
    const parts = steps.map((edge) => {
      const all = users(edge), [a, b] = edge.toSorted((p, q) => p[0] - q[0] || p[1] - q[1]);
      const share = Math.hypot(a[0] - b[0], a[1] - b[1]) / all.length, n = all.indexOf(each);
      return route([beforeEnd([a, b], n * share), beforeEnd([a, b], (n + 1) * share)]);
    });
    paths.push(shape(`proposal ${colour}`, parts));
    const alone = steps.findLast((edge) => users(edge).length === 1) ?? steps[steps.length - 1];
    const at = beforeEnd(alone, CLEARING);
    signs.push(
      svg("g", { class: `letter ${colour}` }, ring("", at, 0.23), label(at, letter, flipped)),
    );
  }
  return [...tracks, ...paths, ...signs];
}

/** Chevrons beside the goal that a side shoots at. @type {(pitch: Pitch, side: Side) => SVGElement} */
export function aim({ width, length, goal }, side) {
  const [y, forward] = side === "first" ? [-0.72, -1] : [length + 0.72, 1];
  const chevrons = [-1, 1].flatMap((hand) =>
    [0, 0.26].map((on) => {
      const x = width / 2 + hand * (goal / 2 + 0.85);
      return `M${x - 0.27} ${y + on * forward}l.27 ${0.2 * forward}l.27 ${-0.2 * forward}`;
    })
  );
  return shape(`aim ${side}`, chevrons);
}

/** The ball, with every badge that it can wear. The style sheet shows the right one. */
export function football() {
  /** @type {(radius: number, degrees: number) => Point} */
  const polar = (radius, degrees) => {
    const angle = degrees * Math.PI / 180;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  /** @type {(corners: number, corner: (degrees: number, n: number) => Point) => Point[]} */
  const around = (corners, corner) =>
    Array.from({ length: corners }, (_, n) => corner(n * 360 / corners, n));
  const patches = [0, 72, 144, 216, 288].map((at) =>
    `M0 0L${polar(0.185, at)}L${polar(0.245, at - 15)}L${polar(0.245, at + 15)}L${polar(0.185, at)}`
  );
  return [
    shape("collar", "M0-.5L.24-.24A.34.34 0 1 1-.24-.24z"),
    shape("rays", `${route(around(24, (at, n) => polar(n % 2 ? 0.34 : 0.47, at)))}z`),
    ring("leather", [0, 0], 0.25),
    shape("patches", [`${route(around(5, (at) => polar(0.09, at)))}z`, ...patches]),
    shape("stop", `${route(around(8, (at) => polar(0.35, at + 22.5)))}z`),
    shape("cross", "M-.12-.12L.12.12M.12-.12L-.12.12"),
  ];
}
