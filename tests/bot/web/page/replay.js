// For test_step_rules.py: what the page's rules make of each position of some games.
import * as rules from "../../../../bot/web/page/pitch/rules.js";

/** @type {{pitch: rules.Pitch, side: rules.Side, kept: rules.Point[][], steps: string}[]} */
const games = await new Response(Deno.stdin.readable).json();

/** @param {rules.Position} position */
const describe = (position) => [
  rules.pointName(position.pitch, position.ball),
  position.side,
  rules.legalSteps(position).map((s) => s + rules.effect(position, rules.take(position, s))),
  position.outcome,
];

console.log(JSON.stringify(games.map(({ pitch, side, kept, steps }) => {
  const game = rules.newGame(pitch, { side, kept }), positions = [game.start];
  for (const step of steps) positions.push(rules.take(positions[positions.length - 1], step));
  const turns = rules.play(game, steps).turns.map((turn) => [turn.side, turn.steps, turn.points]);
  return { positions: positions.map(describe), turns };
})));
