// Reads a finger's trace as steps. It knows nothing of the page, and its lengths are in squares.
//
// The trace is first reduced to the points that it came near. Those are read afresh after each
// move, because only the next point tells a corner from a diagonal that bulged.
import { effect, isLegal, obstacle, same, stepBetween, take } from "./rules.js";

/** @import { Obstacle, Point, Position } from "./rules.js" */
/** @typedef {{point: Point, miss: number, time: number}} Visit */
/** @typedef {Obstacle | "far" | "doubt"} Hitch Why the ball did not go where it was sent. */

// The finger visits a point within this distance.
const NEAR = 0.48;
// A point that it missed by more may have been merely on the way.
const HIT = 0.31;
// The last step of a turn stands while the finger is this close to it.
const HOLD = 0.7;
// A touch this close to the ball picks it up, rather than tapping a neighbour.
const GRIP = 0.6;
// Events can be far apart, so the way between two is walked in strides of this length.
const STRIDE = 0.04;
// After a detour, the finger has to rest this many milliseconds for its turn to count as meant.
const REST = 250;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(spot: Point) => Point} */
const nearest = ([x, y]) => [Math.round(x), Math.round(y)];

/** Steps from a position, which can be added and taken back. */
export class Path {
  steps = "";

  /**
   * @param {Position} start
   * @param {string} steps
   * @param {boolean} bothSides Whether it may run on past the end of the turn.
   */
  constructor(start, steps, bothSides) {
    this.positions = [start];
    this.bothSides = bothSides;
    for (const step of steps) this.add(step);
  }

  get position() {
    return this.positions[this.steps.length];
  }

  /** @returns {Position | undefined} */
  get before() {
    return this.positions[this.steps.length - 1];
  }

  /** Whether no step can follow. */
  get finished() {
    if (!this.before) return false;
    if (this.bothSides) return Boolean(this.position.outcome);
    return effect(this.before, this.position) !== "bounces";
  }

  /** @param {string} step */
  add(step) {
    this.positions.push(take(this.position, step));
    this.steps += step;
  }

  /** @param {number} length */
  cut(length) {
    this.steps = this.steps.slice(0, length);
    this.positions.length = length + 1;
  }

  /** Step to a point, or take back the step from it. @param {Point} point */
  goTo(point) {
    const step = stepBetween(this.position.ball, point);
    if (this.before && same(this.before.ball, point)) this.cut(this.steps.length - 1);
    else if (step && !this.finished && isLegal(this.position, step)) this.add(step);
    else return false;
    return true;
  }

  /** Why the ball is not at a spot that it was sent to. @type {(spot: Point) => Hitch | null} */
  hitch(spot) {
    const { position } = this, step = stepBetween(position.ball, nearest(spot));
    if (this.finished || distance(spot, position.ball) <= HOLD) return null;
    return step ? obstacle(position, step) ?? (this.#wouldEnd(step) ? "doubt" : null) : "far";
  }

  /** @param {string} step */
  #wouldEnd(step) {
    return effect(this.position, take(this.position, step)) !== "bounces";
  }

  /** Aim the last step at another point. @param {Point} point */
  swingTo(point) {
    const step = this.before && stepBetween(this.before.ball, point);
    if (!step || !this.before || !isLegal(this.before, step)) return false;
    this.cut(this.steps.length - 1);
    this.add(step);
    return true;
  }
}

/** One finger, from touching the pitch to lifting. */
export class Gesture {
  /** @type {Visit[]} */
  #visits;
  #path;

  /**
   * @param {Path} path What was drawn before.
   * @param {Point} spot
   * @param {number} time In milliseconds.
   */
  constructor(path, spot, time) {
    this.#path = path;
    this.spot = spot;
    const { ball } = path.position;
    this.#visits = [{ point: distance(spot, ball) < GRIP ? ball : nearest(spot), miss: 0, time }];
  }

  /** @param {Point} spot @param {number} time */
  move(spot, time) {
    const [x, y] = this.spot, strides = Math.ceil(distance(this.spot, spot) / STRIDE);
    for (let n = 1; n <= strides; n++) {
      /** @type {Point} */
      const here = [x + (spot[0] - x) * n / strides, y + (spot[1] - y) * n / strides];
      const point = nearest(here), miss = distance(here, point);
      const last = this.#visits[this.#visits.length - 1];
      if (same(last.point, point)) last.miss = Math.min(last.miss, miss);
      else if (miss < NEAR && !this.#gripping(here)) this.#visits.push({ point, miss, time });
    }
    this.spot = spot;
  }

  /** What to draw under the finger. */
  get path() {
    return this.#read().path;
  }

  /**
   * What is left drawn. It is `finished` only if that was plainly meant.
   * @param {number} [time] None if the gesture was broken off.
   */
  lift(time) {
    const { path, detour } = this.#read();
    const rested = time && time - this.#visits[this.#visits.length - 1].time >= REST;
    const doubtful = time === undefined || detour && !rested;
    if (doubtful && path.finished && !path.bothSides) path.cut(path.steps.length - 1);
    return path;
  }

  /** @param {Point} spot */
  #gripping(spot) {
    return this.#visits.length === 1 && distance(spot, this.#visits[0].point) < GRIP;
  }

  #read() {
    const { positions: [start], steps, bothSides } = this.#path, visits = this.#visits;
    const path = new Path(start, steps, bothSides);
    let detour = !touchDown(path, visits[0].point);
    for (let n = 1; n < visits.length; n++) {
      const { point, miss } = visits[n], next = visits[n + 1], { ball } = path.position;
      if (same(point, ball)) detour = false;
      else if (next && roundsCorner(path, ball, visits[n], next) && path.goTo(next.point)) n++;
      else if (path.goTo(point)) detour &&= path.finished;
      else if (path.finished && path.swingTo(point)) detour = true;
      else detour ||= miss < HIT;
    }
    if (path.finished && !bothSides && distance(this.spot, path.position.ball) > HOLD) {
      path.cut(path.steps.length - 1);
    }
    return { path, detour };
  }
}

/**
 * A touch picks up the ball, steps to a neighbour, or goes back to a point of the path.
 * @type {(path: Path, point: Point) => boolean}
 */
function touchDown(path, point) {
  if (same(point, path.position.ball) || path.goTo(point)) return true;
  if (path.finished && path.swingTo(point)) return true;
  const length = path.positions.findLastIndex(({ ball }) => same(ball, point));
  if (length >= 0) path.cut(length);
  return length >= 0;
}

/**
 * Whether the finger only brushed `corner` on a diagonal from the ball to `next`.
 * @type {(path: Path, ball: Point, corner: Visit, next: Visit) => boolean}
 */
function roundsCorner(path, ball, corner, next) {
  const first = stepBetween(ball, corner.point), second = stepBetween(corner.point, next.point);
  if (!first || !second || +first % 2 || +second % 2 || !stepBetween(ball, next.point)) {
    return false;
  }
  if (corner.miss > HIT) return corner.miss > next.miss || next.miss < HIT + STRIDE;
  // However close it came, two straight steps that cannot be played were a diagonal.
  const tried = new Path(path.position, "", path.bothSides);
  const back = path.before && same(path.before.ball, corner.point);
  return !back && next.miss < HIT && !(tried.goTo(corner.point) && tried.goTo(next.point));
}
