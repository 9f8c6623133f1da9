"""The game's things, as `page/protocol.js` spells them."""

from rules import Game, Pitch, format_path


def pitch(played_on: Pitch) -> dict[str, object]:
    return {name: getattr(played_on, name) for name in ("width", "length", "goal", "crossing")}


def game(played: Game) -> dict[str, object]:
    start, turns = played.start, [format_path(turn.steps) for turn in played.turns]
    return {"ball": start.ball, "side": start.to_move, "lines": start.lines, "turns": turns}
