"""A plan's private board, and the list of prepared replies."""

from discord import ButtonStyle

from bot.chat import private_pad, words
from bot.chat.ids import pack_steps
from bot.chat.inputs import Option, menu
from bot.chat.page import Page, button, card, link, moment, row, text
from bot.chat.private_pad import PadActions
from bot.i18n import Language
from bot.match import prepared
from bot.match.plans import Plan
from bot.match.prepared import Replies
from rendering import Look
from rendering.worker import PitchPicture
from storage.clocks import Alarm

PAD = PadActions("plan-go", "plan-undo", "plan-pick", "plan-type", "plan-typed")
_COLOUR = 0x9B59B6
_LINE_LENGTH = 130


def plan_board(t: Language, plan: Plan, note: str | None = None) -> Page:
    """`note` answers the last press. It stands last, so that the pad stays under the thumb."""
    game, key, steps = plan.game, plan.key, plan.steps
    ids = key.match_id, key.length, key.fingerprint, pack_steps(steps)
    if plan.moved and not note:
        note = t("The match has moved on. This is its new position.")
    submit = button(t("Submit"), "plan-play", *ids, style=ButtonStyle.success)
    preparing = [
        button(t("Save as replies"), "plan-save", *ids),
        button(t("My replies"), "replies", plan.stored.id),
    ]
    controls = private_pad.controls(
        t,
        PAD,
        ids,
        game.position,
        status=_status(t, plan),
        can_undo=bool(steps),
        buttons=[submit if plan.side else None, button(t("Reset"), "plan", plan.stored.id)],
        more_buttons=[
            link(t("Board"), plan.board.place.link),
            *(preparing if prepared.allowed(plan.stored, plan.side) else ()),
        ],
    )
    return private_pad.frame(
        t,
        [text("📝 **" + t("Your plan") + "** · " + t("move for both sides"))],
        PitchPicture(plan.stored.match.game, Look(plan.board.look), trial=steps, planning=True),
        [*controls, text(f"**{note}**") if note else None],
        colour=_COLOUR,
        text_only=plan.text_only,
    )


def submitted(t: Language, match_id: int, line: str, playing: bool) -> Page:
    return card(text(line), row(button(t("Plan"), "plan", match_id)) if playing else None)


def replies(t: Language, found: Replies) -> Page:
    numbered = list(enumerate(found.replies, 1))
    lines = [
        f"**{number}.** "
        + t(
            "If {condition} then {answer}",
            condition=words.turns(reply.condition, _LINE_LENGTH // 2),
            answer=words.turns([reply.answer], _LINE_LENGTH // 2),
        )
        for number, reply in numbered
    ]
    options = [
        Option(reply.id, f"{number}. {words.turns([*reply.condition, reply.answer], 90)}")
        for number, reply in numbered
    ]
    dropped = t.plural(
        "{n} reply was dropped: the match went another way.",
        "{n} replies were dropped: the match went another way.",
        found.dropped,
    )
    return card(
        text(
            "### " + t("Your prepared replies"),
            "-# " + t("Each is played at once if its position arises. Only you can see them."),
        ),
        text(*lines or [t("None yet. Plan your opponent's turn and your answer, and save them.")]),
        text(dropped) if found.dropped else None,
        menu(t("Delete one"), "reply-delete", found.match_id, options=options),
        row(
            button(t("Plan"), "plan", found.match_id, style=ButtonStyle.primary),
            button(t("Delete all"), "replies-delete", found.match_id) if options else None,
        ),
        colour=_COLOUR,
    )


def _status(t: Language, plan: Plan) -> list[str]:
    game, clock = plan.game, plan.stored.clock
    state = private_pad.whose_move(t, game)
    if clock and plan.side is plan.stored.match.to_move:
        state += " · ⏱️ " + moment(clock.alarm_at if clock.alarm is Alarm.VOTE else clock.deadline)
    line = words.turns(plan.turns, 36) or t("Nothing here is played for real")
    return [state, f"-# {line}"]
