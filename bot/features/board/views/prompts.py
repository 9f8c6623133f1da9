"""Short messages around a board: questions and reminders."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import words
from bot.chat.confirming import confirmation
from bot.chat.ids import ID_LIMIT, pack_steps
from bot.chat.page import Item, Page, button, card, moment, row, text
from bot.core import limits
from bot.core.app import Actor
from bot.core.refusal import Refusal
from bot.i18n import N_, Language, language
from bot.match import access, play, resigning, voting
from bot.match.resigning import Cost
from bot.match.turns import Unconfirmed
from rules import Side
from storage.boards import Board
from storage.clocks import Alarm
from storage.stored_match import StoredMatch
from storage.users import Confirm

# A message holds 4,000 characters.
_ROOM = 3700
_RESIGN_COSTS = {
    Cost.VOID: N_("it will be void"),
    Cost.NOTHING: N_("not counted"),
    Cost.LOSS: N_("a loss"),
    Cost.SERIES: N_("loses the series"),
}


def which_match(
    t: Language, found: Sequence[StoredMatch], actor: Actor, action: str, *more: str
) -> Page:
    """Numbered buttons that call `action` with a match, its version and `more`."""
    found = found[: limits.RUNNING_MATCHES]
    buttons = [
        button(str(number), action, stored.id, stored.version, *more)
        for number, stored in enumerate(found, 1)
    ]
    if any(len(each["custom_id"]) > ID_LIMIT for each in buttons):
        raise Refusal("For so long a path, use **Type a path** on the match's own board.")
    lines = [words.versus(t, stored) for stored in found]
    return _choice(t, found, actor, lines, buttons)


def which_to_resign(t: Language, found: Sequence[StoredMatch], actor: Actor) -> Page:
    found = found[: limits.RUNNING_MATCHES]
    costs = [(stored, resigning.cost(stored)) for stored in found]
    lines = [f"{words.versus(t, stored)} ({t(_RESIGN_COSTS[cost])})" for stored, cost in costs]
    buttons = [
        button(str(number), "resign-at", stored.id, cost, style=ButtonStyle.danger)
        for number, (stored, cost) in enumerate(costs, 1)
    ]
    return _choice(t, found, actor, lines, buttons, t("Its number resigns it at once."))


def _choice(
    t: Language,
    found: Sequence[StoredMatch],
    actor: Actor,
    lines: list[str],
    buttons: list[Item],
    warning: str = "",
) -> Page:
    lines = [f"**{number}.** {line}" for number, line in enumerate(lines, 1)]
    links = [access.board_for(stored, actor).place.link for stored in found]
    linked = [f"{line} {link}" for line, link in zip(lines, links, strict=True)]
    rows = [row(*buttons[start : start + 5]) for start in range(0, len(buttons), 5)]
    question = t("Which match?") if len(found) > 1 else t("This match, in another channel?")
    heading = f"**{question}** {warning}".strip()
    return card(text(heading, *(linked if sum(map(len, linked)) < _ROOM else lines)), *rows)


def confirm_resignation(t: Language, stored: StoredMatch, *, again: bool = False) -> Page:
    cost = resigning.cost(stored)
    return confirmation(
        t("The match has moved on, so you have not resigned yet.") if again else None,
        t(words.RESIGN_QUESTIONS[cost]),
        t("More than half of your team has to agree.") if stored.teams else None,
        yes=(t("Resign"), "resign-at", stored.id, cost),
        no=t("Keep playing"),
    )


def confirm_steps(t: Language, asked: Unconfirmed) -> Page:
    stored, path = asked.stored, words.arrows(asked.path)
    by_vote = voting.is_by_vote(stored)
    if by_vote and asked.loses:
        question = t("{path} loses at once. Propose it anyway?", path=path)
    elif by_vote:
        question = t("Propose {path} to your team?", path=path)
    elif asked.loses:
        question = t("{path} loses at once. Play it anyway?", path=path)
    else:
        question = t("{path} ends your turn. Play it?", path=path)
    ids = stored.id, play.fingerprint(stored.match.notation), pack_steps(asked.path)
    yes = t("Propose it") if by_vote else t("Play it"), "confirm", *ids
    return confirmation(question, yes=yes, no=t("Cancel"), harmless=not asked.loses)


def offer_confirming(t: Language) -> Page:
    return confirmation(
        t("A red arrow loses at once. Shall I ask you first from now on?"),
        yes=(t("Ask me first"), "confirm-when", Confirm.LOSING),
        no=t("No thanks"),
        harmless=True,
    )


def takeback_request(stored: StoredMatch, board: Board, side: Side) -> Page:
    t, ids = language(board.language), (stored.id, stored.version)
    asker, opponent = words.player(t, stored, side), words.player(t, stored, side.opponent)
    undone = stored.match.game.turns[len(stored.match.take_back(side).game.turns) :]
    if len(undone) > 1:
        request = N_("{opponent}, {asker} asks to take back their turn, and all played since.")
    else:
        request = N_("{opponent}, {asker} asks to take back a turn.")
    return card(
        text(t(request, opponent=opponent, asker=asker), words.turns(undone, 400)),
        row(
            button(t("Accept"), "takeback-answer", *ids, True, style=ButtonStyle.success),
            button(t("Decline"), "takeback-answer", *ids, False),
        ),
        pings=[stored.user_id(side.opponent)],
    )


def takeback_answer(board: Board, allowed: bool) -> Page:
    t = language(board.language)
    answer = t("Takeback accepted.") if allowed else t("Takeback declined.")
    return card(text(f"{answer} [{t('Go to the board')}]({board.place.link})"))


def takeback_lapsed(board: Board) -> Page:
    t = language(board.language)
    return card(text("-# " + t("The match has moved on since that takeback was asked for.")))


def reminder(stored: StoredMatch, board: Board, alarm: Alarm, user_ids: Sequence[int]) -> Page:
    """Plain text, because that is what a phone's notification shows."""
    assert stored.clock
    t, side = language(board.language), stored.match.to_move
    values = {
        "player": " ".join(words.person(t, user_id) for user_id in user_ids),
        "opponent": words.player(t, stored, side.opponent),
        "when": moment(stored.clock.deadline),
    }
    if stored.clock.alarm is Alarm.SKIP:
        values["when"] = moment(stored.clock.alarm_at)
        line = t("⚽ {player}, it is your turn against {opponent}. It passes on {when}.", **values)
    elif alarm in (Alarm.YOUR_TURN, Alarm.NUDGE):
        line = t("⚽ {player}, it is your turn against {opponent}. Time runs out {when}.", **values)
    else:
        line = t("⏳ {player}, your time against {opponent} runs out {when}.", **values)
    line += f" {board.place.link}"
    # Where the bot can only answer, it could not delete the old board. The link leads there.
    if stored.terms.pace.live or not board.place.reachable:
        return Page(content=line, pings=user_ids)
    here = button(t("Play here"), "play-here", stored.id, style=ButtonStyle.primary)
    return card(text(line), row(here), pings=user_ids)
