// Enough of the rules to draw a step before the server has judged it. Tested against `rules`.

/** @typedef {"first" | "second"} Side The first side attacks north. */
/** @typedef {readonly [number, number]} Point x from the left, y from the north goal line. */
/** @typedef {{width: number, length: number, goal: number, crossing: boolean}} Pitch */
/** @typedef {{winner: Side, termination: string}} Outcome */
/** @typedef {"ends" | "bounces" | "scores" | "loses"} Effect */
/** @typedef {"wall" | "line" | "crossing"} Obstacle */
/**
 * @typedef {object} Position
 * @property {Pitch} pitch
 * @property {Point} ball
 * @property {Side} side Who is to move, or took the last step of a finished game.
 * @property {bigint} drawn Eight bits for each point: the lines out of it.
 * @property {Outcome | null} outcome
 */
/** @typedef {{side: Side, points: Point[], steps: string, complete: boolean}} Turn */
/** @typedef {{start: Position, kept: Point[][], turns: Turn[], position: Position}} Game */

/** Steps are digits, clockwise from north, and a path is a string of them. */
export const STEPS = [..."01234567"];
const DX = [0, 1, 1, 1, 0, -1, -1, -1], DY = [-1, -1, 0, 1, 1, 1, 0, -1];

/** @type {(side: Side) => Side} */
export const opponent = (side) => side === "first" ? "second" : "first";
/** @type {(from: Point, step: string) => Point} */
export const towards = ([x, y], step) => [x + DX[+step], y + DY[+step]];
/** @type {(a: Point, b: Point) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @type {(from: Point, to: Point) => string | undefined} */
export const stepBetween = (from, to) => STEPS.find((step) => same(towards(from, step), to));
/** @type {(step: string) => string} */
export const reverse = (step) => STEPS[(+step + 4) % 8];
/** @type {(pitch: Pitch, point: Point) => string} */
export const pointName = (pitch, [x, y]) => String.fromCharCode(65 + x) + (pitch.length + 1 - y);

/** @type {(pitch: Pitch, x: number) => boolean} */
const betweenPosts = (pitch, x) => Math.abs(x - pitch.width / 2) < pitch.goal / 2;
/** @type {(pitch: Pitch, point: Point) => bigint} */
const place = (pitch, [x, y]) => BigInt(8 * ((y + 1) * (pitch.width + 1) + x));
/** @type {(position: Position, point: Point) => number} */
const linesAt = ({ pitch, drawn }, point) => Number(drawn >> place(pitch, point) & 255n);
/** @type {(pitch: Pitch, from: Point, step: string) => bigint} */
const line = (pitch, from, step) =>
  1n << place(pitch, from) + BigInt(step) |
  1n << place(pitch, towards(from, step)) + BigInt(reverse(step));

/** @type {(pitch: Pitch, point: Point) => boolean} */
export const onOutline = (pitch, [x, y]) =>
  y >= 0 && y <= pitch.length &&
  (x % pitch.width === 0 || y % pitch.length === 0 && !betweenPosts(pitch, x));

/** @type {(position: Position, step: string) => Obstacle | null} */
export function obstacle(position, step) {
  const { pitch, ball } = position, dx = DX[+step], dy = DY[+step];
  // The middle of a line is strictly inside the pitch or its goals unless it is wall.
  const x = ball[0] + dx / 2, y = ball[1] + dy / 2;
  const inside = x > 0 && x < pitch.width && y > 0 && y < pitch.length || betweenPosts(pitch, x);
  if (!inside) return "wall";
  if (linesAt(position, ball) >> +step & 1) return "line";
  if (pitch.crossing || !dx || !dy) return null;
  return linesAt(position, [ball[0] + dx, ball[1]]) >> 8 - +step & 1 ? "crossing" : null;
}

/** @type {(position: Position, step: string) => boolean} */
export const isLegal = (position, step) => !position.outcome && !obstacle(position, step);

/** @type {(position: Position) => string[]} */
export const legalSteps = (position) => STEPS.filter((step) => isLegal(position, step));

/** @type {(position: Position) => Position} */
function judged(position) {
  const { pitch, ball: [, y], side } = position;
  if (y < 0 || y > pitch.length) {
    const winner = y < 0 ? "first" : "second";
    return { ...position, outcome: { winner, termination: winner === side ? "goal" : "own-goal" } };
  }
  if (STEPS.some((step) => isLegal(position, step))) return position;
  return { ...position, outcome: { winner: opponent(side), termination: "trapped" } };
}

/** @type {(position: Position, step: string) => Position} */
export function take(position, step) {
  if (!isLegal(position, step)) throw new RangeError(`step ${step} is not legal`);
  const { pitch, side } = position, ball = towards(position.ball, step);
  const drawn = position.drawn | line(pitch, position.ball, step);
  const after = judged({ pitch, ball, side, drawn, outcome: null });
  const stays = after.outcome || linesAt(position, ball) || onOutline(pitch, ball);
  return stays ? after : { ...after, side: opponent(side) };
}

/** @type {(before: Position, after: Position) => Effect} */
export function effect(before, after) {
  if (after.outcome) return after.outcome.winner === before.side ? "scores" : "loses";
  return after.side === before.side ? "bounces" : "ends";
}

/**
 * A game with no steps yet. `kept` are lines that are there already, each as its two ends.
 * @type {(pitch: Pitch, start?: {side?: Side, ball?: Point, kept?: Point[][]}) => Game}
 */
export function newGame(pitch, { side = "first", ball, kept = [] } = {}) {
  let drawn = 0n;
  for (const [from, to] of kept) drawn |= line(pitch, from, stepBetween(from, to) ?? "");
  ball ??= [pitch.width / 2, pitch.length / 2];
  const start = judged({ pitch, ball, side, drawn, outcome: null });
  return { start, kept, turns: [], position: start };
}

/**
 * The game with more steps, by either side. Spaces between turns are skipped.
 * @type {(game: Game, path: string) => Game}
 */
export function play(game, path) {
  const turns = [...game.turns];
  let { position } = game;
  for (const step of path.replaceAll(" ", "")) {
    const after = take(position, step);
    const begun = turns.at(-1)?.complete === false ? turns.pop() : undefined;
    turns.push({
      side: position.side,
      points: [...begun?.points ?? [position.ball], after.ball],
      steps: (begun?.steps ?? "") + step,
      complete: effect(position, after) !== "bounces",
    });
    position = after;
  }
  return { ...game, turns, position };
}

/** @type {(game: Game) => string} */
export const stepsOf = (game) => game.turns.map((turn) => turn.steps).join("");

/**
 * Just the turns that a path makes from a position.
 * @type {(position: Position, path: string) => Game}
 */
export const playFrom = (position, path) =>
  play({ start: position, kept: [], turns: [], position }, path);
