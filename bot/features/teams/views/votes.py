"""What a vote adds to a board: its buttons, who backs what, and how the last one ended."""

from collections.abc import Sequence
from itertools import takewhile

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.page import Item, button, row
from bot.features.teams.views.lineup import people
from bot.match import voting
from rules import Direction

_ON_A_BUTTON, _ON_A_LINE = 6, 40


def ballot(shown: Shown) -> Item | None:
    """A button for each leading proposal."""
    t, stored = shown.t, shown.stored
    if not voting.is_by_vote(stored):
        return None
    leading, votes = voting.leading(stored), []
    for proposal, count in leading:
        others = [other.path for other, _ in leading if other != proposal]
        label = f"{voting.letter(proposal.number)} {_telling_part(proposal.path, others)} · {count}"
        votes.append(button(label, "vote", stored.id, proposal.id, style=ButtonStyle.primary))
    # The empty row keeps its place, so that the first vote does not move the pad.
    return row(*votes or [button(t("No proposals yet"), "vote", stored.id, 0, disabled=True)])


def backers(shown: Shown) -> str:
    """One message serves everyone, so a person finds their own vote by their name."""
    lines = []
    for proposal, _ in voting.leading(shown.stored):
        members = voting.backers(shown.stored, proposal)
        names = {member.user.id: member.name for member in members if member.name}
        who = people(shown.t, names, [each.user.id for each in members], voting.BACKERS_NAMED)
        path = _arrows(proposal.path, _ON_A_LINE)
        lines.append(f"-# **{voting.letter(proposal.number)}** {path} · {who}")
    return "\n".join(lines)


def last_vote(shown: Shown) -> str | None:
    t, teams = shown.t, shown.stored.teams
    if not (teams and (closed := teams.last_vote)):
        return None
    won = t(
        "Last vote: {letter} {path} won, with {votes} of {all}",
        letter=voting.letter(closed.number),
        path=_arrows(closed.path, _ON_A_LINE),
        votes=closed.votes,
        all=closed.all_votes,
    )
    return f"-# {words.BADGES[closed.side]} {won}"


def _telling_part(path: Sequence[Direction], others: Sequence[Sequence[Direction]]) -> str:
    """Its start, or if another starts in the same way, the steps from where they part."""
    shared = max((_shared_steps(path, other) for other in others), default=0)
    if shared < _ON_A_BUTTON:
        return _arrows(path, _ON_A_BUTTON)
    return "…" + _arrows(path[shared:], _ON_A_BUTTON)


def _shared_steps(one: Sequence[Direction], other: Sequence[Direction]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _arrows(path: Sequence[Direction], most: int) -> str:
    return words.arrows(path[:most]) + "…" * (len(path) > most)
