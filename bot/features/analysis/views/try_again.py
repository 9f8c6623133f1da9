"""The private board on which a player looks for the better turn at a mistake."""

from discord import ButtonStyle

from bot.chat import private_pad, words
from bot.chat.description import lines_in_words
from bot.chat.ids import ID_LIMIT, custom_id, pack_steps
from bot.chat.page import Item, Page, button, row, text
from bot.chat.private_pad import PadActions
from bot.core import limits
from bot.features.analysis.replays import Replay
from bot.features.analysis.reviews import Review
from bot.features.analysis.try_again import Grade, Try
from bot.features.analysis.views import coach
from bot.i18n import N_, Language
from rendering import Look
from rendering.worker import PitchPicture
from rules import Game, Side
from rules.notation import read_steps
from rules.tactics import Path

PAD = PadActions("try-go", "try-undo", "try-pick", "try-type", "try-path")
_SIDES = {
    Side.FIRST: N_("You are 🔵 and attack ▲ up."),
    Side.SECOND: N_("You are 🟠 and attack ▼ down."),
}
_GRADES = {
    Grade.ENGINES_TURN: N_("That is the computer's own choice."),
    Grade.WINS: N_("That wins by force."),
    Grade.AS_GOOD: N_("That is about as good as the computer's choice."),
    Grade.AS_PLAYED: N_("That is what happened in the game."),
    Grade.LOSES: N_("That loses by force."),
    Grade.WIN_UNPROVEN: N_("There is a proven win here, and I find none after that turn."),
    Grade.WORSE: N_("There is a better turn."),
}


def lesson_buttons(
    t: Language, replay: Replay, game_number: int, review: Review, turn: int
) -> list[Item]:
    """For one of the review's stops. **Show how** plays out the win that it allowed or missed."""
    reviewed, buttons = review.turns[turn], [_try_again_button(t, replay, game_number, turn)]
    if reviewed.after_reply or reviewed.after_best:
        action = "try-played" if reviewed.after_reply else "try-answer"
        buttons.append(button(t("Show how"), action, *replay.key, game_number, turn))
    return buttons


def board(t: Language, tried: Try, computer_works: bool) -> Page:
    if not tried.grade:
        return _page(t, tried, _controls(t, tried, computer_works), words.COLOURS[tried.side])
    if tried.grade.passes:
        praise = text("✅ **" + t("Well found!") + f"** {_why(t, tried)}", _estimate(t, tried))
        return _page(t, tried, [praise, *_onward(t, tried, computer_works)], words.GOLD)
    return _punished(t, tried, _not_quite(t, tried))


def how_it_loses(t: Language, shown: Try) -> Page:
    return _punished(t, shown, coach.reason(t, shown.review, shown.key.turn))


def answer(t: Language, shown: Try, computer_works: bool) -> Page:
    if rest := read_steps(shown.mistake.after_best):
        return _wins_by_force(t, shown, rest, 1, computer_works)
    lines = [_better(t, shown)]
    if not shown.mistake.is_about_as_good:
        lines.append(
            t(
                "Winning chances: {better} after this turn, {played} after the one in the game.",
                better=coach.chance(t, shown.mistake.chance_before),
                played=coach.chance(t, shown.mistake.win_chance),
            )
        )
    pitch = PitchPicture(shown.before, Look(shown.replay.look), shown.key.steps)
    return _page(t, shown, [text(*lines), *_onward(t, shown, computer_works)], words.GREEN, pitch)


def played_out(t: Language, tried: Try, rest: Path, drawn: int, computer_works: bool) -> Page:
    """With so many turns drawn, counting the try's own."""
    if tried.grade is Grade.ENGINES_TURN:
        return _wins_by_force(t, tried, rest, drawn, computer_works)
    if tried.grade is Grade.AS_PLAYED:
        return _loses_by_force(t, tried, coach.reason(t, tried.review, tried.key.turn), rest, drawn)
    return _loses_by_force(t, tried, _not_quite(t, tried), rest, drawn)


def _try_again_button(t: Language, replay: Replay, game_number: int, turn: int) -> Item:
    return button(t("Try again"), "try", *replay.key, game_number, turn, style=ButtonStyle.primary)


def _better(t: Language, shown: Try) -> str:
    return f"💡 **{coach.better(t, shown.mistake, shown.text_only)}**"


def _not_quite(t: Language, tried: Try) -> str:
    return "❌ **" + t("Not quite.") + f"** {_why(t, tried)}"


def _punished(t: Language, tried: Try, why: str) -> Page:
    """With the best reply drawn, and played out to the end if it wins by force."""
    lines, pitch = [why], None
    if (verdict := tried.verdict) and verdict.reply:
        rest = read_steps(verdict.reply + verdict.after_reply)
        if verdict.after_reply:
            return _loses_by_force(t, tried, why, rest, 2)
        pitch = PitchPicture(tried.before, Look(tried.replay.look), trial=(*tried.key.steps, *rest))
        lines.append(coach.best_reply(t, verdict, tried.text_only))
    below = [text(*lines, _estimate(t, tried)), _once_more(t, tried)]
    return _page(t, tried, below, words.COLOURS[tried.side.opponent], pitch)


def _loses_by_force(t: Language, tried: Try, why: str, rest: Path, drawn: int) -> Page:
    pitch, below = _ending(t, tried, why, rest, drawn)
    return _page(
        t, tried, [*below, _once_more(t, tried)], words.COLOURS[tried.side.opponent], pitch
    )


def _wins_by_force(t: Language, shown: Try, rest: Path, drawn: int, computer_works: bool) -> Page:
    pitch, below = _ending(t, shown, f"{_better(t, shown)}\n{t(_GRADES[Grade.WINS])}", rest, drawn)
    return _page(t, shown, [*below, *_onward(t, shown, computer_works)], words.GREEN, pitch)


def _ending(
    t: Language, tried: Try, why: str, rest: Path, drawn: int
) -> tuple[PitchPicture, list[Item | None]]:
    """A turn at a time, since nobody can follow several long ones in one picture."""
    line = Game(tried.before.position).play((*tried.key.steps, *rest))
    last, ids = len(line.turns), (*_ids(tried), pack_steps(rest))
    fits = len(custom_id("try-step", *ids, last)) <= ID_LIMIT
    drawn = min(max(drawn, 1), last) if fits else last
    # The first reply is drawn with the turn that it answers.
    settled = drawn - 1 if fits and drawn > 2 else 0

    def go(to: int, label: str | None, emoji: str, style: ButtonStyle) -> Item:
        return button(label, "try-step", *ids, to, emoji=emoji, style=style, disabled=to == drawn)

    back = go(max(drawn - 1, 1), None, "◀️", ButtonStyle.secondary)
    onward = t("What happens next") + f" ({drawn}/{last})"
    on = go(min(drawn + 1, last), onward, "▶️", ButtonStyle.primary)
    earlier = line.after_turn(settled).steps
    trial = line.after_turn(drawn).steps[len(earlier) :]
    pitch = PitchPicture(tried.before.play(earlier), Look(tried.replay.look), trial=trial)
    said = text(why, coach.ending(t, line, settled, drawn, tried.text_only))
    return pitch, [row(back, on) if fits else None, said]


def _once_more(t: Language, tried: Try) -> Item | None:
    return row(_afresh(t, tried), _show_me(t, tried), _back(t, tried))


def _page(
    t: Language,
    tried: Try,
    below: list[Item | None],
    colour: int,
    pitch: PitchPicture | None = None,
) -> Page:
    heading = text(
        "🎯 **" + t("Turn {turn}: find a better one", turn=tried.key.turn) + "**",
        coach.played(t, tried.played, tried.text_only),
        "-# " + t(_SIDES[tried.side]),
    )
    return private_pad.frame(
        t,
        [heading],
        pitch or PitchPicture(tried.game, Look(tried.replay.look)),
        below,
        colour=colour,
        text_only=tried.text_only,
        lines_in_words=_lines_in_words(t, tried),
    )


def _lines_in_words(t: Language, tried: Try) -> list[str]:
    """With the earlier games of a series, if their lines are still on the pitch."""
    games = [tried.game]
    for earlier in reversed(tried.replay.games[: tried.key.number - 1]):
        if games[0].start.lines:
            games.insert(0, earlier)
    return [lines_in_words(t, game) for game in games if game.turns]


def _ids(tried: Try) -> tuple[int | str, ...]:
    return *tried.key[:-1], pack_steps(tried.key.steps)


def _controls(t: Language, tried: Try, computer_works: bool) -> list[Item | None]:
    begun = bool(tried.key.steps)
    play_on = button(t("Play on"), "play-on", *_ids(tried.with_steps(())))
    return private_pad.controls(
        t,
        PAD,
        _ids(tried),
        tried.game.position,
        status=["**" + (t("Bounce, go again") if begun else t("Your move")) + "**"],
        can_undo=begun,
        buttons=[_show_me(t, tried)],
        more_buttons=[play_on if computer_works else None, _back(t, tried)],
    )


def _why(t: Language, tried: Try) -> str:
    assert tried.grade
    if (outcome := tried.game.outcome) and tried.grade is not Grade.AS_PLAYED:
        return t("Goal!") if tried.grade.passes else coach.loses_at_once(t, outcome.termination)
    if tried.opinion and tried.opinion.allowed_win_in == 1:
        return t("That lets the opponent win at once.")
    said = t(_GRADES[tried.grade])
    allowed = tried.verdict and coach.allowed(t, tried.verdict)
    return f"{said} {allowed}" if allowed else said


def _estimate(t: Language, tried: Try) -> str | None:
    if not tried.opinion or tried.grade not in (Grade.AS_GOOD, Grade.WORSE):
        return None
    yours, best = (
        min(max(round(100 * chance), 1), 99)
        for chance in (tried.opinion.win_chance, tried.mistake.chance_before)
    )
    return "-# " + t(
        "Estimated winning chances: {yours}% after your turn, {best}% after the computer's choice.",
        yours=yours,
        best=best,
    )


def _onward(t: Language, tried: Try, computer_works: bool) -> list[Item | None]:
    fits = len(tried.key.steps) <= limits.PLAN_STEPS
    can_play_on = computer_works and fits and not tried.game.outcome
    later = tried.next_mistake
    return [
        row(
            button(t("Play on"), "play-on", *_ids(tried), style=ButtonStyle.success)
            if can_play_on
            else None,
            button(t("Next mistake"), "try", *tried.key[:3], later) if later else None,
        ),
        row(_afresh(t, tried), _back(t, tried)),
        text("-# " + t("**Play on** starts a match with the computer from here, in this chat."))
        if can_play_on
        else None,
    ]


def _afresh(t: Language, tried: Try) -> Item:
    return _try_again_button(t, tried.replay, tried.key.number, tried.key.turn)


def _show_me(t: Language, tried: Try) -> Item:
    return button(t("Show me"), "try-answer", *tried.key[:-1], emoji="💡")


def _back(t: Language, tried: Try) -> Item:
    return button(t("Back"), "turn", *tried.key[:-1], "back")
