"""A challenge, and what is left of it once it is closed."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.page import Item, Page, button, card, moment, row, text
from bot.core.refusal import Refusal
from bot.i18n import Language, language
from rules import Side
from storage.boards import Board
from storage.challenges import Challenge, First, Scope
from storage.chats import Chat
from storage.stored_match import StoredMatch


def invitation(
    t: Language,
    challenge: Challenge,
    chat: Chat,
    ping_role: bool,
    computer_level: int | None,
    more: Sequence[Item] = (),
) -> Page:
    challenger = words.person(t, challenge.challenger_id)
    names = {"challenger": challenger, "opponent": words.person(t, challenge.opponent_id)}
    if challenge.scope is Scope.ANYWHERE:
        headline = t("{challenger} is looking for a match, here or in any other server.", **names)
    elif not challenge.opponent_id:
        headline = t("{challenger} wants a game of paper soccer. First to accept plays!", **names)
    elif challenge.rematch_of:
        headline = t("{opponent}, {challenger} wants a rematch!", **names)
    else:
        headline = t("{opponent}, {challenger} challenges you to paper soccer!", **names)
    kick_off = {
        First.ME: t("{player} kicks off", player=challenger),
        First.OPPONENT: t("The challenged player kicks off"),
        First.RANDOM: t("A coin toss decides who kicks off"),
    }[challenge.first]
    if game := challenge.played_on_from:
        side = Side.FIRST if challenge.first is First.ME else Side.SECOND
        kick_off = t(
            "From a position: {player} plays {side}, and {mover} is to move",
            player=challenger,
            side=t(words.SIDES[side]),
            mover=t(words.SIDES[game.position.to_move]),
        )
    expires, pace = t("Expires {when}", when=moment(challenge.expires_at)), None
    small_print = f"{kick_off} · {expires}"
    if challenge.any_pace:
        pace = t(
            "Live if accepted by {time}. After that, a day for each turn.",
            time=moment(challenge.live_until, "t"),
        )
        if challenge.first is First.RANDOM:  # The coin is tossed only for a live match.
            small_print = expires
    stakes = t("rated") if challenge.rated else t("unrated")
    no_reminders = "🔕 " + t(
        "No reminders can be sent here before time runs out, so look in yourself."
    )
    role = chat.role if not challenge.opponent_id else None
    page = card(
        text(
            f"⚽ **{headline}**" + (f" <@&{role.id}>" if role and ping_role else ""),
            f"{words.terms(t, challenge.terms, pace=not pace)} · {stakes}",
            pace,
            f"-# {small_print}",
            None if challenge.place.reachable or challenge.terms.pace.live else no_reminders,
        ),
        row(
            button(t("Accept"), "accept", challenge.id, style=ButtonStyle.success),
            button(t("Decline"), "decline", challenge.id) if challenge.opponent_id else None,
            button(t("Cancel") if challenge.scope else t("Withdraw"), "withdraw", challenge.id),
        ),
        row(
            button(t("Decline and block"), "decline-block", challenge.id)
            if challenge.opponent_id
            else None,
            button(t("Play the computer meanwhile"), "practice-at", computer_level)
            if challenge.scope and computer_level
            else None,
            button(t("Ping me for games"), "waiting-role", emoji="🔔")
            if role and role.is_open
            else None,
            *more,
            button(t("How to play"), "rules"),
        ),
        colour=words.GREEN,
        pings=[challenge.opponent_id],
    )
    return replace(page, role_ping=role.id) if role and ping_role else page


def answered(t: Language, challenge: Challenge, by: int) -> Page:
    challenger = words.person(t, challenge.challenger_id)
    if by == challenge.challenger_id:
        return card(text(t("{challenger} withdrew the challenge.", challenger=challenger)))
    names = {"challenger": challenger, "opponent": words.person(t, by)}
    return card(text(t("{opponent} declined the challenge from {challenger}.", **names)))


def closed(t: Language) -> Page:
    return card(text(t("This challenge has expired or was withdrawn.")))


def expired(t: Language, challenge: Challenge, *, sent_back: bool = False) -> Page:
    names = {"challenger": words.person(t, challenge.challenger_id)}
    if challenge.opponent_id:
        names["opponent"] = words.person(t, challenge.opponent_id)
        line = t("The challenge from {challenger} to {opponent} has expired.", **names)
    else:
        line = t("The challenge from {challenger} has expired.", **names)
    back = button(t("Send it back"), "send-back", challenge.id, style=ButtonStyle.primary)
    return card(text(line), None if sent_back else row(back))


def at_the_limit(t: Language, refusal: Refusal) -> Page:
    withdraw = button(t("Withdraw them all"), "withdraw-all", style=ButtonStyle.danger)
    return card(text(words.refusal(t, refusal)), row(withdraw))


def starting(stored: StoredMatch, board: Board) -> Page:
    return card(text(words.versus(language(board.language), stored)), colour=words.GREEN)


def started_elsewhere(stored: StoredMatch, board: Board) -> Page:
    t = language(board.language)
    where = t("The match is on: {link}", link=board.place.link)
    return card(text(words.versus(t, stored), where), colour=words.GREEN)


def call_to_thread(stored: StoredMatch, board: Board) -> Page:
    """The mention also adds both players to the thread."""
    t, user_ids = language(board.language), [user.id for user in stored.people.values()]
    players = " ".join(words.person(t, user_id) for user_id in user_ids)
    where = t("The match is on: {link}", link=board.place.link)
    return Page(content=f"⚽ {players} {where}", pings=user_ids)


def accepted_notice(board: Board, challenger_id: int) -> Page:
    t = language(board.language)
    line = t("⚽ {player}, your challenge was accepted.", player=words.person(t, challenger_id))
    return Page(content=f"{line} {board.place.link}", pings=[challenger_id])


def rematch_wanted(stored: StoredMatch, board: Board, user_id: int) -> Page:
    assert board.side
    t = language(board.language)
    names = {
        "opponent": words.person(t, user_id),
        "challenger": words.player(t, stored, board.side.opponent),
    }
    line = t("{opponent}, {challenger} wants a rematch!", **names)
    return Page(content=f"🔁 {line} {board.place.link}", pings=[user_id])


def rematch_wish(shown: Shown) -> str | None:
    t, stored = shown.t, shown.stored
    if not stored.rematch_asked:
        return None
    asker = words.player(t, stored, stored.rematch_asked[0])
    return "🔁 " + t("{player} has asked for a rematch.", player=asker)
