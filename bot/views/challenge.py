"""A challenge, and what is left of it once it is closed."""

from discord import ButtonStyle

from bot.i18n import Language, language
from bot.usecases.model import Board, Challenge, First, StoredMatch
from bot.usecases.refusal import Refusal
from bot.views import words
from bot.views.page import Page, button, card, moment, row, text


def invitation(t: Language, challenge: Challenge) -> Page:
    challenger = words.person(t, challenge.challenger_id)
    names = {"challenger": challenger, "opponent": words.person(t, challenge.opponent_id)}
    if not challenge.opponent_id:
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
    stakes = t("rated") if challenge.rated else t("unrated")
    no_reminders = "🔕 " + t(
        "No reminders can be sent here before time runs out, so look in yourself."
    )
    return card(
        text(
            f"⚽ **{headline}**",
            f"{words.terms(t, challenge.terms)} · {stakes}",
            f"-# {kick_off} · " + t("Expires {when}", when=moment(challenge.expires_at)),
            None if challenge.place.reachable or challenge.terms.pace.live else no_reminders,
        ),
        row(
            button(t("Accept"), "accept", challenge.id, style=ButtonStyle.success),
            button(t("Decline"), "decline", challenge.id) if challenge.opponent_id else None,
            button(t("Withdraw"), "withdraw", challenge.id),
            button(t("How to play"), "rules"),
        ),
        colour=words.GREEN,
        pings=[challenge.opponent_id],
    )


def answered(t: Language, challenge: Challenge, by: int) -> Page:
    challenger = words.person(t, challenge.challenger_id)
    if by == challenge.challenger_id:
        return card(text(t("{challenger} withdrew the challenge.", challenger=challenger)))
    names = {"challenger": challenger, "opponent": words.person(t, by)}
    return card(text(t("{opponent} declined the challenge from {challenger}.", **names)))


def closed(t: Language) -> Page:
    return card(text(t("This challenge has expired or was withdrawn.")))


def at_the_limit(t: Language, refusal: Refusal) -> Page:
    withdraw = button(t("Withdraw them all"), "withdraw-all", style=ButtonStyle.danger)
    return card(text(t(refusal.text, **refusal.values)), row(withdraw))


def started_elsewhere(stored: StoredMatch, board: Board) -> Page:
    t = language(board.language)
    where = t("The match is on: {link}", link=board.place.link)
    return card(text(words.versus(t, stored), where), colour=words.GREEN)


def accepted_notice(board: Board, challenger_id: int) -> Page:
    t = language(board.language)
    line = t("⚽ {player}, your challenge was accepted.", player=words.person(t, challenger_id))
    return Page(content=f"{line} {board.place.link}", pings=[challenger_id])
