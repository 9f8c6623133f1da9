// For gestures.py, which describes the model: a finger draws turns with the page's own code.
import { Gesture, Path } from "../bot/web/page/pitch/gesture.js";
import { newGame, play } from "../bot/web/page/pitch/rules.js";

/** @import { Point } from "../bot/web/page/pitch/rules.js" */
/** @typedef {{least: number, miss: number, bow: number, quickest: number, slowest: number}} Finger */

/** @type {{games: string[], square: number, fingers: Finger[]}} */
const { games, square, fingers } = await new Response(Deno.stdin.readable).json();
const FRAME_MS = 1000 / 60, TREMOR = 1, TRIES = 10;

let seed = 1;
/** @type {(least: number, most: number) => number} */
function between(least, most) {
  seed = seed * 48271 % 2147483647;
  return least + (most - least) * seed / 2147483647;
}

/** A spot in a ring of so many pixels round a point. @type {(p: Point, a: number, b: number) => Point} */
function near([x, y], least, most) {
  const radius = Math.sqrt(between(least ** 2, most ** 2)) / square,
    angle = between(0, 2 * Math.PI);
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
}

/** @type {(path: Path, points: Point[], finger: Finger) => Path} */
function drag(path, points, { least, miss, bow, quickest, slowest }) {
  const spots = points.map((point) => near(point, least, miss));
  const gesture = new Gesture(path, spots[0], 0);
  let begun = 0, frame = between(0, FRAME_MS);
  for (let n = 1; n < spots.length; n++) {
    const [x, y] = spots[n - 1], dx = spots[n][0] - x, dy = spots[n][1] - y;
    const takes = between(quickest, slowest),
      aside = between(-bow, bow) / square / Math.hypot(dx, dy);
    for (; frame < begun + takes; frame += FRAME_MS) {
      const on = (frame - begun) / takes, off = aside * Math.sin(Math.PI * on);
      gesture.move(near([x + dx * on - dy * off, y + dy * on + dx * off], 0, TREMOR), frame);
    }
    begun += takes;
  }
  gesture.move(spots[spots.length - 1], begun);
  return gesture.lift(begun);
}

const empty = newGame({ width: 8, length: 10, goal: 2, crossing: true });
console.log(JSON.stringify(fingers.map((finger) => {
  const count = { turns: 0, gestures: 0, meant: 0, missent: 0 };
  for (const moves of games) {
    let game = empty;
    for (const { steps, points } of play(empty, moves).turns) {
      let path = new Path(game.position, "", false), tries = 0;
      while (path.steps !== steps && !path.finished && tries++ < TRIES) {
        // Wrong steps are cleared, which is a gesture too.
        if (!steps.startsWith(path.steps)) path.cut(0), count.gestures++;
        path = drag(path, points.slice(path.steps.length), finger);
        count.gestures++;
      }
      count.turns++;
      if (path.steps !== steps) count.missent++;
      else if (tries === 1) count.meant++;
      game = play(game, steps);
    }
  }
  return count;
})));
