// What has happened between two states, for the ear.
import { direction, t } from "../frame/texts.js";
import { pointName, reverse } from "../pitch/rules.js";

/** @import { Game } from "../pitch/rules.js" */
/** @import { MatchState } from "../protocol.js" */

/**
 * Each turn that is new, with its steps as they look on the screen.
 * @type {(state: MatchState, before: Game | null, game: Game, flipped: boolean) => string[]}
 */
export function newTurns(state, before, game, flipped) {
  const ball = t("ball", { point: pointName(state.pitch, game.position.ball) });
  const turns = before
    ? game.turns.filter((turn, n) => turn.steps !== before.turns[n]?.steps)
    : game.turns.slice(-1);
  if (before && !turns.length && before.turns.length === game.turns.length) return [];
  const told = turns.map(({ side, steps }) => {
    const path = [...steps].map((step) => direction(flipped ? reverse(step) : step));
    return `${state.players[side].name}: ${path.join(", ")}.`;
  });
  return [...told, ball];
}
