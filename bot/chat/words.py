"""The game's things, in words."""

from collections.abc import Callable, Iterable, Sequence

from bot.chat.page import literal, moment, shorten
from bot.core.refusal import Moment, Person, Refusal
from bot.i18n import N_, Language
from bot.match.resigning import Cost
from rules import (
    Direction,
    Effect,
    IllegalStep,
    Misspelling,
    Obstacle,
    Outcome,
    Pace,
    Series,
    Side,
    Termination,
    Turn,
    UnreadablePath,
)
from storage.names import Names
from storage.stored_match import PER_LEVEL, Status, StoredMatch
from storage.values import Place, Terms

ARROWS = dict(zip(Direction, ["⬆️", "↗️", "➡️", "↘️", "⬇️", "↙️", "⬅️", "↖️"], strict=True))
BADGES = {Side.FIRST: "🔵", Side.SECOND: "🟠"}
COLOURS = {Side.FIRST: 0x3B88C3, Side.SECOND: 0xF4900C}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
GOLD, GREEN = 0xF1C40F, 0x2E8B57
SIDES = {Side.FIRST: N_("Blue"), Side.SECOND: N_("Orange")}
_TEAMS = {Side.FIRST: N_("Team Blue"), Side.SECOND: N_("Team Orange")}
DIRECTIONS = {
    Direction.N: N_("up"),
    Direction.NE: N_("up-right"),
    Direction.E: N_("right"),
    Direction.SE: N_("down-right"),
    Direction.S: N_("down"),
    Direction.SW: N_("down-left"),
    Direction.W: N_("left"),
    Direction.NW: N_("up-left"),
}
EFFECTS = {
    Effect.SCORES: N_("scores"),
    Effect.BOUNCES: N_("bounces"),
    Effect.ENDS_TURN: N_("ends the turn"),
    Effect.LOSES: N_("loses at once"),
}
PITCHES = {
    "8x10": N_("8x10 (standard)"),
    "6x8": N_("6x8 (quick)"),
    "8x12": N_("8x12 (longer)"),
    "10x14": N_("10x14 (large)"),
    "12x16": N_("12x16 (huge)"),
}
GOALS = {"2": N_("Standard goal (2 squares)"), "4": N_("Wide goal (4 squares)")}
PACES = {
    Pace.BLITZ: N_("Blitz: 45 seconds a turn"),
    Pace.NORMAL: N_("Normal: 5 minutes a turn"),
    Pace.DAILY: N_("Daily: 24 hours a turn"),
    Pace.SLOW: N_("Slow: 3 days a turn"),
    Pace.BANK_1_1: N_("1+1: 1 minute a game, plus 1 second a turn"),
    Pace.BANK_3_3: N_("3+3: 3 minutes a game, plus 3 seconds a turn"),
    Pace.BANK_5_5: N_("5+5: 5 minutes a game, plus 5 seconds a turn"),
    Pace.BANK_15_10: N_("15+10: 15 minutes a game, plus 10 seconds a turn"),
}
SERIES = {
    Series.SINGLE: N_("Single game"),
    Series.BEST_OF_3: N_("Best of 3"),
    Series.BEST_OF_3_KEEP_LINES: N_("Best of 3, keeping the lines"),
}
# The values that each of a match's terms is offered in, and their labels.
TERMS: dict[str, dict[str, str]] = {
    "pitch": PITCHES,
    "goal": GOALS,
    "crossing": {"1": N_("Diagonals may cross"), "0": N_("No crossing")},
    "series": {str(series): label for series, label in SERIES.items()},
    "pace": {str(pace): label for pace, label in PACES.items()},
}
LEVELS = {
    1: N_("Beginner"),
    2: N_("Casual"),
    3: N_("Club player"),
    4: N_("Expert"),
    5: N_("Champion"),
}
ENDINGS = {
    Termination.GOAL: N_("goal"),
    Termination.OWN_GOAL: N_("own goal"),
    Termination.TRAPPED: N_("trapped"),
    Termination.RESIGNATION: N_("resignation"),
    Termination.TIMEOUT: N_("out of time"),
}
RESIGN_QUESTIONS = {
    Cost.VOID: N_("Resign? The match will be void, since one side has not moved yet."),
    Cost.NOTHING: N_("Resign? You lose, but your record and auto level stay as they are."),
    Cost.LOSS: N_("Resign this match? It counts as a loss."),
    Cost.SERIES: N_("Resign? That gives up the whole series."),
}
_HOW = {
    Termination.GOAL: N_("Goal!"),
    Termination.OWN_GOAL: N_("{loser} scored an own goal."),
    Termination.TRAPPED: N_("{loser} is trapped, with no step left."),
    Termination.RESIGNATION: N_("{loser} resigned."),
    Termination.TIMEOUT: N_("{loser} ran out of time."),
}
_OBSTACLES = {
    Obstacle.LINE: N_("that line is already drawn"),
    Obstacle.WALL: N_("it runs along the outline or leaves the pitch"),
    Obstacle.CROSSING: N_("diagonals may not cross in this match"),
    Obstacle.TURN_OVER: N_("the turn has already ended by then"),
    Obstacle.GAME_OVER: N_("the game has already ended by then"),
}
_MISSPELLINGS = {
    Misspelling.EMPTY: N_("That path has no steps."),
    Misspelling.TOO_LONG: N_("That path is too long."),
    Misspelling.NUMBER_PAD: N_(
        "{token} is not a step: digits run clockwise from 0 (up) to 7, unlike a number pad."
    ),
    Misspelling.AMBIGUOUS: N_("{token} could mean two things: put spaces between the steps."),
    Misspelling.UNKNOWN: N_("{token} is not a direction. Try `n ne e`, `up up-right` or `012`."),
}


def arrows(steps: Iterable[Direction]) -> str:
    return "".join([ARROWS[step] for step in steps])


def spoken(t: Language, steps: Iterable[Direction]) -> str:
    return ", ".join([t(DIRECTIONS[step]) for step in steps])


def person(t: Language, user_id: int | None) -> str:
    """A mention, for a message that pings them or that they have just acted on."""
    return f"<@{user_id}>" if user_id else t("a former player")


def listed(t: Language, names: Names, user_id: int | None, limit: int = 32) -> str:
    """For lists, where a reader's Discord may not know a mentioned person and show no name."""
    return literal(names[user_id], limit) if user_id and user_id in names else person(t, user_id)


def several(people: Sequence[str], most: int = 10) -> str:
    return ", ".join([*people[:most], *["…"] * (len(people) > most)])


def strength(tenths: int) -> str:
    """On the scale of the five levels."""
    return f"{tenths / PER_LEVEL:.1f}"


def player(t: Language, stored: StoredMatch, side: Side) -> str:
    if stored.strength is not None and side is stored.computer:
        return t("Computer (level {number})", number=strength(stored.strength))
    if level := stored.seats[side].level:
        return t("Computer ({level})", level=t(LEVELS[level]))
    if nickname := stored.seats[side].nickname:
        return literal(nickname)
    if stored.teams:
        return t("The chat") if stored.computer else t(_TEAMS[side])
    return person(t, stored.user_id(side))


def badged(t: Language, stored: StoredMatch, side: Side) -> str:
    return f"{BADGES[side]} {player(t, stored, side)}"


def to_move(t: Language, stored: StoredMatch, mover: str) -> str:
    if stored.match.game.mid_turn:
        return t("**{player}: bounce, go again**", player=mover)
    return t("**{player} to move**", player=mover)


def versus(t: Language, stored: StoredMatch) -> str:
    first, second = (badged(t, stored, side) for side in Side)
    return t("{first} vs {second}", first=first, second=second)


def ending(t: Language, stored: StoredMatch) -> str:
    """How a match that is over was decided, or why it is void."""
    if not stored.result:
        return t("a manager's decision") if stored.annulled else t("ended before both had moved")
    how = t(ENDINGS[stored.result.termination])
    return how + " · " + t("by forfeit") if stored.status is Status.FORFEITED else how


def how(t: Language, outcome: Outcome, name: Callable[[Side], str]) -> str:
    return t(_HOW[outcome.termination], loser=name(outcome.winner.opponent))


def verdict(t: Language, stored: StoredMatch, name: Callable[[Side], str]) -> list[str]:
    """For a match that is over: a title, and then the lines under it."""
    if stored.annulled:
        return [t("Match void"), t("A manager decided that it counts for nobody.")]
    outcome = stored.match.outcome
    assert outcome
    ended, winner = how(t, outcome, name), name(outcome.winner)
    if stored.status is Status.FORFEITED:
        unrated = [t("A forfeit moves no rating.")] if stored.stakes.rated else []
        return [t("{winner} wins by forfeit", winner=winner), ended, *unrated]
    if stored.status is Status.VOID:
        return [t("Match void"), ended, t("It ended before both sides had moved.")]
    return [t("{winner} wins", winner=winner), ended]


def terms(t: Language, agreed: Terms, *, pace: bool = True) -> str:
    """The pitch, whatever else differs from the standard game, and the pace."""
    parts = [
        t("{size} pitch", size=agreed.pitch.size),
        agreed.pitch.goal != 2 and t("wide goal"),
        not agreed.pitch.crossing and t("no crossing"),
        agreed.series is not Series.SINGLE and t(SERIES[agreed.series]),
        pace and t(PACES[agreed.pace]),
    ]
    return " · ".join(part for part in parts if part)


def record(t: Language, wins: int, losses: int) -> str:
    return t.plural("{n} win", "{n} wins", wins) + ", " + t.plural("{n} loss", "{n} losses", losses)


def tournament_name(t: Language, number: int, name: str) -> str:
    return literal(name, 60) if name else t("Tournament #{number}", number=number)


def obstacle(t: Language, found: Obstacle) -> str:
    return t(_OBSTACLES[found])


def bad_path(t: Language, error: IllegalStep | UnreadablePath) -> str:
    if isinstance(error, UnreadablePath):
        return t(_MISSPELLINGS[error.misspelling], token=literal(error.token))
    return t(
        "Step {number} ({direction}) cannot be played: {reason}.",
        number=error.number,
        direction=t(DIRECTIONS[error.direction]),
        reason=obstacle(t, error.obstacle),
    )


def refusal(t: Language, refused: Refusal) -> str:
    def shown(value: object) -> object:
        if isinstance(value, Person):
            return person(t, value.id)
        if isinstance(value, Moment):
            return moment(value.at, "F" if value.dated else "R")
        return value.link if isinstance(value, Place) else value

    return t(refused.text, **{name: shown(value) for name, value in refused.values.items()})


def turns(played: Iterable[Turn], limit: int) -> str:
    spelled = " ".join(BADGES[turn.side] + arrows(turn.steps) for turn in played)
    return shorten(spelled, limit)
