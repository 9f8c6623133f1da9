"""Keeps the engine's opinion away from running matches between people."""

from bot.usecases.app import Actor, App
from bot.usecases.refusal import Refusal
from rules import Game
from storage import matches

# Many games share their first turns.
_COMMON_OPENING = 6


async def require_not_running(app: App, actor: Actor, imported: Game) -> None:
    for stored in await matches.playing_of(app.db, actor.user_id):
        live = stored.match.game
        # The steps of an unfinished turn can be undone, so they do not count.
        settled = live.after_turn(len(live.turns) - live.mid_turn)
        alike = live.pitch == imported.pitch and imported.steps[: len(settled.steps)] in [
            tuple((turned + sign * step) % 8 for step in settled.steps)
            for turned in (0, 4)
            for sign in (1, -1)
        ]
        if alike and not stored.computer and len(settled.turns) >= _COMMON_OPENING:
            raise Refusal("That game follows a match that you are still playing. Finish it first.")
