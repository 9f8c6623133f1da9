"""A game's review: its progress, and its summary."""

from collections.abc import Callable, Sequence
from functools import partial

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.page import Item, Page, Upload, beside, button, card, picture, row, shorten, text
from bot.features.analysis.replays import Replay
from bot.features.analysis.reviews import Review
from bot.features.analysis.views import coach
from bot.features.analysis.views.replay import heading, player
from bot.features.analysis.views.try_again import lesson_buttons
from bot.i18n import Language
from rendering import chances_chart_png
from rules import Side
from storage.stored_match import Status

_BAR = 10


def review_button(shown: Shown) -> Item | None:
    offered = shown.stored.status is Status.FINISHED and shown.computer_works
    return button(shown.t("Review"), "review", shown.stored.id) if offered else None


def progress(t: Language, replay: Replay, number: int, done: int) -> Page:
    """It has a way on, since a bot that is killed leaves it as it stands."""
    turns = len(replay.game(number).turns)
    filled = _BAR * done // turns
    line = t("Reviewing: {done} of {turns} turns", done=done, turns=turns)
    return card(
        text(f"🔎 {line}", "🟩" * filled + "⬛" * (_BAR - filled)),
        beside(
            text("-# " + t("If this stops moving, I was restarted. Ask again.")),
            button(t("Review"), "review-game", *replay.key, number),
        ),
    )


def interrupted(t: Language, replay: Replay, number: int) -> Page:
    again = button(t("Review"), "review-game", *replay.key, number, style=ButtonStyle.primary)
    return card(text(t("I was interrupted before I finished. Ask again.")), row(again))


def summary(
    t: Language,
    replay: Replay,
    number: int,
    review: Review,
    *,
    text_only: bool,
    can_review: bool,
    is_mine: bool,
    more: Callable[[int], Sequence[Item]],
) -> Page:
    """`more` gives other features' buttons for the position after so many turns."""
    turning_point, marks, here = review.turning_point, review.marks, (*replay.key, number)
    chart = Upload(
        "chances.png",
        partial(chances_chart_png, review.chances, marks, turning_point),
        t(
            "Blue's winning chances, turn by turn: {chances}",
            chances=", ".join(f"{chance:.0%}" for chance in review.chances),
        ),
        slow=True,
    )
    uploads, lesson = [chart], []
    # A winner learns more from a mistake of their own than from the loser's.
    side = replay.own_side or (review.winner and review.winner.opponent)
    turn = turning_point
    if side and not (turn and review.side(turn) is side):
        turn = review.costliest_mistake(side) or turn
    if turn:
        lines = coach.turn_lines(t, review, turn, text_only)
        played = coach.played(t, review.game.turns[turn - 1].steps, text_only)
        lesson = [text(*_title(t, replay, review, turn), played, *lines)]
    if turn and not text_only:
        uploads.append(coach.comparison(t, review, turn, replay.look))
        lesson += [picture(uploads[-1]), text(coach.legend(t, review, turn))]
    to_retry = turn or min(marks, default=None)
    own_stops = [stop for stop in review.stops if review.side(stop) is side]
    first_stop = min(own_stops or review.stops, default=1)
    label = t("Go through the mistakes") if marks else t("Turn by turn")
    key = t("? is a mistake, and ?? a blunder: a big one.") if marks else ""
    caption = t("Winning chances by turn: the more of your colour, the better you stood.")
    return card(
        text("### 🔎 " + t("Review"), *heading(t, replay, number)),
        picture(chart),
        text(
            f"-# {caption} {key}".strip(),
            *(_errors(t, replay, review, side) for side in Side),
            _given_up(t, replay, review),
        ),
        *lesson,
        row(*lesson_buttons(t, replay, number, review, to_retry), *more(to_retry - 1))
        if to_retry
        else None,
        None if turning_point and turn == turning_point else _decisive(t, replay, review),
        row(
            button(label, "viewer", *here, first_stop, style=ButtonStyle.primary),
            button(t("Review more deeply"), "review-again", *here)
            if review.is_outdated and can_review
            else None,
            *(
                button(t("Game {number}", number=other), "review-game", *replay.key, other)
                for other in range(1, len(replay.games) + 1)
                if other != number
            ),
        ),
        row(button(t("My mistakes"), "puzzle-own", replay.id, emoji="🎯")) if is_mine else None,
        colour=words.GREEN,
        uploads=uploads,
    )


def _title(t: Language, replay: Replay, review: Review, turn: int) -> list[str]:
    who = player(t, replay, review.side(turn))
    if turn != review.turning_point:
        return [t("**Costliest mistake: turn {turn}**, by {player}", turn=turn, player=who)]
    lines = [t("**Turning point: turn {turn}**, by {player}", turn=turn, player=who)]
    if review.slide:
        first, last = review.slide
        slide = t(
            "The game slipped away over turns {first} to {last}, from {before} to {after}.",
            first=first,
            last=last,
            before=coach.chance(t, review.turns[first].chance_before),
            after=coach.chance(t, review.turns[last].win_chance),
        )
        lines.insert(0, slide)
    return lines


def _decisive(t: Language, replay: Replay, review: Review) -> Item:
    """The turning point in short, where another turn has the picture."""
    if not (turn := review.turning_point):
        return text(t("No single turn decided this game."))
    why = coach.reason(t, review, turn), coach.chances(t, review.turns[turn])
    return text(*_title(t, replay, review, turn), *why)


def _given_up(t: Language, replay: Replay, review: Review) -> str | None:
    if not (review.winner and review.chance_given_up):
        return None
    return t(
        "No turn lost this game. When it stopped, {player} still had {chance}.",
        player=player(t, replay, review.winner.opponent),
        chance=coach.chance(t, review.chance_given_up),
    )


def _errors(t: Language, replay: Replay, review: Review, side: Side) -> str:
    own = {turn: label for turn, label in review.marks.items() if review.side(turn) is side}
    mistakes, blunders = ([n for n in own if own[n] == each] for each in ("mistake", "blunder"))
    counts = []
    if mistakes:
        counts.append(
            t.plural(
                "{n} mistake (turn {turns})",
                "{n} mistakes (turns {turns})",
                len(mistakes),
                turns=_listed(mistakes),
            )
        )
    if blunders:
        counts.append(
            t.plural(
                "{n} blunder (turn {turns})",
                "{n} blunders (turns {turns})",
                len(blunders),
                turns=_listed(blunders),
            )
        )
    line = f"{player(t, replay, side)}: {', '.join(counts) or t('no clear mistake')}"
    if review.has_reasons and (accuracy := review.accuracy(side)) is not None:
        line += " · " + t("accuracy **{percent}%**", percent=accuracy)
    return line


def _listed(turns: list[int]) -> str:
    return shorten(", ".join(map(str, turns)), 150)
