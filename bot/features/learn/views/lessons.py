"""The course: a lesson on its private pad, and the list of lessons."""

from discord import ButtonStyle

from bot.chat import private_pad, words
from bot.chat.ids import pack_steps
from bot.chat.inputs import Option, menu
from bot.chat.page import Item, Page, button, card, row, text
from bot.chat.private_pad import PadActions
from bot.features.learn import course
from bot.features.learn.course import BASICS, LESSONS, Try
from bot.features.learn.learning import Learning, first_left
from bot.features.learn.views.scripts import MISSES, SCRIPTS
from bot.features.puzzles.views import easy_button
from bot.i18n import Language
from rendering import Look
from rendering.worker import PitchPicture
from rules import Game, Point
from rules.puzzle import SOLVER
from rules.tactics import Path

PAD = PadActions("lesson-step", "lesson-undo", "lesson-path", "lesson-type", "lesson-typed")


def lesson(t: Language, learning: Learning, guided: bool, beginner_works: bool) -> Page:
    """`guided` dots a right turn on the pitch."""
    tried, passed, look, text_only = learning
    script, is_rule = SCRIPTS[tried.lesson.name], tried.lesson in BASICS
    # The rules are all that a first game needs, so they are counted apart.
    name, part = (t("Rules"), BASICS) if is_rule else (t("Tactics"), LESSONS[len(BASICS) :])
    way = course.way_on(tried) if guided and not tried.over else ()
    # Once a try is over, chevrons at Orange's goal would seem to say where to go next.
    pitch = PitchPicture(tried.game, Look(look), way, over=tried.over)
    if tried.passed:
        colour, below = words.GOLD, _passed(t, tried, beginner_works)
    elif tried.miss:
        colour, below = words.COLOURS[SOLVER.opponent], _missed(t, tried)
    else:
        colour, below = words.COLOURS[SOLVER], _controls(t, tried, guided, way)
    progress = "".join(
        "🟩" if each.name in passed else "🟦" if each == tried.lesson else "⬜" for each in part
    )
    heading = text(
        f"-# {progress} {name} {part.index(tried.lesson) + 1}/{len(part)}",
        f"### {t(script.title)}",
        t(script.idea),
        f"🎯 **{t(script.task)}**",
    )
    in_words = _in_words(t, tried.game)
    return private_pad.frame(
        t, [heading], pitch, below, colour=colour, text_only=text_only, lines_in_words=in_words
    )


def contents(t: Language, passed: set[str], beginner_works: bool) -> Page:
    """Once every lesson is passed, this is the end of the course."""
    lines = [
        f"{'✅' if each.name in passed else '⬜'} {number}. {t(SCRIPTS[each.name].title)}"
        for number, each in enumerate(LESSONS, 1)
    ]
    options = [Option(each.name, line) for each, line in zip(LESSONS, lines, strict=True)]
    choice = menu(t("Go to a lesson"), "lesson-pick", options=options)
    if first_left(passed):
        return card(
            text("### 🎓 " + t("Learn paper soccer"), *lines),
            choice,
            row(
                button(t("Carry on"), "learn", style=ButtonStyle.primary), _game(t, beginner_works)
            ),
            colour=words.GREEN,
        )
    return card(
        text(
            "### 🏆 " + t("You have finished the course!"),
            t("A real pitch is bigger, and the rules are the same. Time for your first game."),
        ),
        row(
            _game(t, beginner_works, ButtonStyle.success),
            easy_button(t),
            button(t("What else is there?"), "help"),
        ),
        choice,
        colour=words.GOLD,
    )


def _game(t: Language, beginner_works: bool, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    if beginner_works:
        return button(t("Play the computer"), "practice", style=style)
    return button(t("Find a game"), "help-topic", "play", style=style)


def _controls(t: Language, tried: Try, guided: bool, way: Path) -> list[Item | None]:
    name, position = tried.lesson.name, tried.game.position
    if way:
        status = t("Follow the way: {steps}", steps=words.arrows(way))
    elif tried.this_turn:
        status = t("Bounce, go again")
    elif tried.kept:
        status = t("Orange answered {steps} Now score!", steps=words.arrows(tried.reply))
    else:
        status = t("Your move")
    return private_pad.controls(
        t,
        PAD,
        (name, guided, pack_steps(tried.steps)),
        position,
        status=[f"**{status}**"],
        can_undo=bool(tried.this_turn),
        buttons=[_show_me(t, tried, disabled=bool(way)), button(t("All lessons"), "lessons")],
        # The basics teach what each single step does.
        arrows_only=tried.lesson in BASICS,
    )


def _show_me(t: Language, tried: Try, disabled: bool = False) -> Item:
    ids = tried.lesson.name, True, pack_steps(tried.kept)
    return button(t("Show me"), "lesson", *ids, emoji="💡", disabled=disabled)


def _missed(t: Language, tried: Try) -> list[Item | None]:
    assert tried.miss
    why = t(MISSES[tried.miss], steps=words.arrows(tried.reply))
    again = tried.lesson.name, False, pack_steps(tried.kept)
    return [
        text("❌ **" + t("Not quite.") + f"** {why}"),
        row(
            button(t("Try again"), "lesson", *again, style=ButtonStyle.primary), _show_me(t, tried)
        ),
    ]


def _passed(t: Language, tried: Try, beginner_works: bool) -> list[Item | None]:
    praise = text(f"✅ **{t(SCRIPTS[tried.lesson.name].praise)}**")
    if tried.lesson == LESSONS[-1]:
        return [praise, row(button(t("Next"), "learn", style=ButtonStyle.success))]
    following = LESSONS[LESSONS.index(tried.lesson) + 1].name
    onward = "lesson", following, False, pack_steps(())
    if tried.lesson != BASICS[-1]:
        return [praise, row(button(t("Next"), *onward, style=ButtonStyle.success))]
    game = _game(t, beginner_works, ButtonStyle.success)
    return [praise, text(t("You know every rule.")), row(game, button(t("Tactics"), *onward))]


def _in_words(t: Language, game: Game) -> list[str]:
    """For someone who has never seen the pitch, and so needs its plan and its lines too."""
    pitch, name = game.pitch, game.pitch.point_name
    left, right = pitch.centre.x - 1, pitch.centre.x + 1
    lines = [
        t(
            "Points are named as on a chessboard, from A1 at the bottom left to {corner}. "
            "The top goal is above the posts {left} and {right}.",
            corner=name(Point(pitch.width, 0)),
            left=name(Point(left, 0)),
            right=name(Point(right, 0)),
        )
    ]
    if game.turns:
        points = [game.start.ball, *(point for turn in game.turns for point in turn.points[1:])]
        path = ", ".join(name(point) for point in points if pitch.in_field(point))
        lines.append(t("The line so far runs through {points}.", points=path))
    return lines
