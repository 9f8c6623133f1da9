// For test_gestures.py: what is left drawn after each trace of a finger.
import { Gesture, Path } from "../../../../bot/web/page/pitch/gesture.js";
import { newGame, play } from "../../../../bot/web/page/pitch/rules.js";

/**
 * @type {{game: string, drawn: string, spots: [number, number][], rest: number | null,
 *   bothSides: boolean, crossing: boolean}[]}
 */
const traces = await new Response(Deno.stdin.readable).json();

console.log(JSON.stringify(traces.map(({ game, drawn, spots, rest, bothSides, crossing }) => {
  const empty = newGame({ width: 8, length: 10, goal: 2, crossing });
  const { position } = play(empty, game), [x, y] = position.ball;
  const [first, ...others] = spots.map(([dx, dy]) => /** @type {const} */ ([x + dx, y + dy]));
  const gesture = new Gesture(new Path(position, drawn, bothSides), first, 0);
  for (const spot of others) gesture.move(spot, 100);
  const path = gesture.lift(rest === null ? undefined : 100 + rest);
  const hitch = rest !== null && path.hitch(gesture.spot);
  return path.steps + (path.finished ? "!" : "") + (hitch ? `(${hitch})` : "");
})));
