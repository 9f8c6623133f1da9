"""What the touch board is told of an exploration, as `page/explore/protocol.js` spells it."""

from collections.abc import Sequence

from bot.features.explore.advice import Choice
from bot.features.explore.exploring import OWN_LINE, Spot
from bot.features.explore.origins import Background
from bot.features.explore.views.words import worth, worth_in_short
from bot.i18n import Language
from bot.web import shapes
from rules import Game, format_path
from storage.explorations import Line


def state(spot: Spot, background: Background, look: str, may: Sequence[str]) -> dict[str, object]:
    start, review = spot.exploration.start, background.review
    return {
        "pitch": shapes.pitch(start.pitch),
        "look": look,
        "game": shapes.game(Game(start)) | {"turns": spot.own_line},
        "lines": side_lines(spot),
        "opened": {"line": spot.line, "turn": spot.key.turn},
        "side": background.side,
        "review": review
        and {
            "chances": review.chances,
            "marks": review.marks,
            "turningPoint": review.turning_point,
        },
        "may": may,
    }


def side_lines(spot: Spot) -> list[Line]:
    return [line for number, line in spot.exploration.lines.items() if number != OWN_LINE]


def choice(t: Language, found: Choice) -> dict[str, str]:
    short = worth_in_short(t, found)
    return {"steps": format_path(found.turn), "label": short, "name": worth(t, found)}
