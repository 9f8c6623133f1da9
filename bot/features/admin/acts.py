"""What a server's managers can put right. Each act is asked about first, and logged."""

import zlib
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from bot.core import chats, people
from bot.core.app import Actor, App
from bot.core.refusal import Person, Refusal, outdated
from bot.features import ladder
from bot.features.ladder import RecountOwed
from bot.match import gate, referee
from bot.match.events import BoardsOutdated
from storage import (
    admin_log,
    bans,
    ledger,
    match_lists,
    matches,
    standings,
    users,
    voiding,
)
from storage.admin_log import Act, Entry
from storage.ledger import Reset
from storage.names import Names
from storage.session import Session, Transaction
from storage.standings import ALL_TIME, Standing, Table
from storage.stored_match import Status, StoredMatch

LOG_PAGE = 10
# As many as a menu holds.
_LISTED = 25
_ON_MATCHES = (Act.END, Act.VOID)
_ON_PLAYERS = (Act.RESET_PLAYER, Act.BAN, Act.READMIT)
_UNDOING = (Act.UNDO_PLAYER, Act.UNDO_LADDER)


@dataclass(frozen=True)
class Question:
    """An act, and how things stand. `target` is a match, a person or a reset, by the act."""

    act: Act
    target: int
    stored: StoredMatch | None = None
    standing: Standing | None = None
    reset: Reset | None = None
    players: int = 0
    last_reset: int = 0
    names: Names = field(default_factory=dict)

    @property
    def user_id(self) -> int | None:
        """The one player whom it is about, unless they are forgotten."""
        if self.reset:
            return max(self.reset.player_id or 0, 0) or None
        return self.target if self.act in _ON_PLAYERS else None

    @property
    def stamp(self) -> int:
        """Changes with anything that the question says."""
        version = self.stored and self.stored.version
        facts = (version, self.standing, self.reset, self.players, self.last_reset)
        return zlib.crc32(repr(facts).encode())


class Panel(NamedTuple):
    banned: list[int | None]
    resets: list[Reset]
    recounting: bool
    seasons: ladder.SeasonOverview
    names: Names


class PlayerCard(NamedTuple):
    user_id: int
    standing: Standing | None
    banned: bool
    names: Names


class LogPage(NamedTuple):
    entries: list[Entry]
    number: int
    more: bool
    names: Names


async def panel(app: App, actor: Actor) -> Panel:
    banned = await bans.in_chat(app.db, actor.chat_id)
    resets = (await ledger.resets(app.db, actor.chat_id))[::-1][:_LISTED]
    return Panel(
        banned,
        resets,
        bool(await ledger.recount_owed(app.db, actor.chat_id)),
        await ladder.season_overview(app, actor),
        await people.names_here(app, actor, [*banned, *(reset.player_id for reset in resets)]),
    )


async def player(app: App, actor: Actor, user_id: int) -> PlayerCard:
    return PlayerCard(
        user_id,
        await standings.get(app.db, actor.chat_id, ALL_TIME, user_id),
        await bans.holds(app.db, actor.chat_id, user_id),
        await people.names_here(app, actor, [user_id]),
    )


async def log_page(app: App, actor: Actor, number: int) -> LogPage:
    offset = min(number, 10**9) * LOG_PAGE
    found = await admin_log.page(app.db, actor.chat_id, offset, LOG_PAGE + 1)
    named = [user_id for entry in found for user_id in (entry.manager_id, entry.user_id)]
    known = await people.names_here(app, actor, named)
    return LogPage(found[:LOG_PAGE], number, len(found) > LOG_PAGE, known)


async def candidates(app: App, actor: Actor, act: Act) -> tuple[list[StoredMatch], Names]:
    """The newest matches that could be ended, or voided."""
    if act not in _ON_MATCHES:
        raise outdated()
    status = Status.PLAYING if act is Act.END else Status.FINISHED
    found = await match_lists.newest_in(app.db, actor.chat_id, status, _LISTED)
    players = [user.id for stored in found for user in stored.people.values()]
    return found, await people.names_here(app, actor, players)


async def ask(app: App, actor: Actor, act: Act, target: int) -> Question:
    """Changes nothing. Refuses what could not be done."""
    question = await _question(app.db, actor, act, target)
    players = [user.id for user in question.stored.people.values()] if question.stored else []
    known = await people.names_here(app, actor, [question.user_id, *players])
    return replace(question, names=known)


async def _question(db: Session, actor: Actor, act: Act, target: int) -> Question:
    chat_id = actor.chat_id
    if act in _ON_MATCHES:
        return Question(act, target, stored=await _match(db, actor, act, target))
    if act in (Act.BAN, Act.READMIT) and target:
        banned = await bans.holds(db, chat_id, target)
        if banned and act is Act.BAN:
            raise Refusal("{player} is already barred.", player=Person(target))
        if not banned and act is Act.READMIT:
            raise Refusal("{player} is not barred.", player=Person(target))
        return Question(act, target)
    resets = await ledger.resets(db, chat_id)
    last_reset = resets[-1].id if resets else 0
    if act in _UNDOING:
        if not (reset := next((each for each in resets if each.id == target), None)):
            raise Refusal("That reset has already been undone.")
        return Question(
            Act.UNDO_PLAYER if reset.player_id else Act.UNDO_LADDER, target, reset=reset
        )
    if act is Act.RESET_PLAYER:
        if not (standing := await standings.get(db, chat_id, ALL_TIME, target)):
            raise Refusal("{player} has no rating here.", player=Person(target))
        return Question(act, target, standing=standing, last_reset=last_reset)
    if act is Act.RESET_LADDER:
        if not (players := await standings.count(db, Table(chat_id, ALL_TIME))):
            raise Refusal("Nobody has a rating here.")
        return Question(act, 0, players=players, last_reset=last_reset)
    raise outdated()


async def _match(db: Session, actor: Actor, act: Act, number: int) -> StoredMatch:
    stored = await matches.get(db, number)
    if not stored or not stored.board_in(actor.chat_id):
        raise Refusal("This server has no match #{number}.", number=number)
    if stored.across:
        raise Refusal(
            "Match #{number} is between two servers, so it is not for either to change.",
            number=number,
        )
    if stored.status is Status.VOID:
        raise Refusal("Match #{number} is already void.", number=number)
    if act is Act.VOID and stored.playing:
        raise Refusal("Match #{number} is still running. You can end it instead.", number=number)
    if act is Act.END and not stored.playing:
        raise Refusal("Match #{number} is over. You can void its result instead.", number=number)
    if act is Act.END and stored.tournament_id:
        raise Refusal(
            "Match #{number} is in a tournament, which needs a winner. Its clock will end it.",
            number=number,
        )
    return stored


async def carry_out(app: App, actor: Actor, act: Act, target: int, stamp: int) -> bool:
    """False, with nothing done, if things no longer stand as the question with that stamp said."""
    await chats.register(app, actor)
    async with app.lock("match", target) if act in _ON_MATCHES else nullcontext():
        async with app.db.transaction() as tx:
            question = await _question(tx, actor, act, target)
            if question.stamp != stamp:
                return False
            if act is not Act.END:
                await _write(app, actor, question, tx)
        if question.stored and act is Act.END:
            await referee.annul(app, question.stored, actor.now, partial(_log, actor, question))
    if act is Act.VOID:
        app.events.announce(BoardsOutdated([target]))
    app.events.announce(RecountOwed(actor.chat_id))
    return True


async def _write(app: App, actor: Actor, question: Question, tx: Transaction) -> None:
    chat_id = actor.chat_id
    if question.act is Act.BAN:
        await bans.add(tx, chat_id, question.target)
        for hook in app.hooks[gate.BANNING]:
            await hook(app, tx, chat_id, question.target)
    elif question.act is Act.READMIT:
        await bans.remove(tx, chat_id, question.target)
    else:
        if question.stored:
            await voiding.void(tx, question.stored)
        elif question.reset:
            await ledger.delete_reset(tx, question.reset.id)
        else:
            season = await ladder.running_season(tx, chat_id, actor.now)
            number = season.number if season else None
            await ledger.add_reset(tx, chat_id, question.user_id, number, actor.now)
        await ledger.owe_recount(tx, chat_id)
    await _log(actor, question, tx)


async def _log(actor: Actor, question: Question, tx: Session) -> None:
    await users.ensure(tx, actor.user_id, question.user_id)
    number = question.stored.id if question.stored else None
    entry = Entry(question.act, actor.now, actor.user_id, question.user_id, number)
    await admin_log.add(tx, actor.chat_id, entry)
