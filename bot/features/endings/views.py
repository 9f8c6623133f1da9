"""The message that follows a final board."""

from functools import partial

from discord import ButtonStyle

from bot.chat import words
from bot.chat.description import alt_text
from bot.chat.page import Page, Upload, button, card, picture, row, text
from bot.features.endings.news import News
from bot.features.endings.remarks import Feat, Remark
from bot.i18n import Language, language
from bot.match import rematches
from rendering import Look
from rendering.replay import winning_turn_gif


def news_card(news: News) -> Page:
    """The loser is named only to be pinged, since they may be leaving by `/forget-me`."""
    board, game = news.board, news.stored.match.game
    t, stored = language(board.language), news.stored.seen_from(board)
    winner, headline = "", "🏁 " + t("Match void")
    if stored.result:
        winner = words.player(t, stored, stored.result.winner)
        headline = "🏆 " + t("{winner} wins", winner=winner)
    called = [name for each in news.to_ping if (name := words.person(t, each)) != winner]
    drawing = partial(winning_turn_gif, game, Look(board.look))
    gif = Upload("goal.gif", drawing, alt_text(t, game, True), slow=True) if news.animated else None
    rematch = button(t("Rematch"), "rematch", stored.id, style=ButtonStyle.primary)
    return card(
        text(
            " ".join([*called, headline, "·", words.ending(t, stored), board.place.link]),
            _remark(t, news.remark, winner) if news.remark else None,
        ),
        # A ping is a plain message, which shows its file by itself.
        picture(gif) if gif and not news.to_ping else None,
        row(rematch if rematches.possible(stored, computer_works=False) else None),
        colour=words.GOLD,
        uploads=[gif] if gif else [],
        pings=news.to_ping,
    )


def _remark(t: Language, remark: Remark, winner: str) -> str:
    feat, numbers = remark
    if feat is Feat.FIRST_PLACE:
        return "👑 " + t("{winner} is now first on the leaderboard.", winner=winner)
    if feat is Feat.SCORE:
        score = "{}–{}".format(*numbers)
        return t("Head to head, {winner} now stands at {score}.", winner=winner, score=score)
    (count,) = numbers
    if feat is Feat.STREAK:
        return "🔥 " + t.plural("That is {n} win in a row.", "That is {n} wins in a row.", count)
    if feat is Feat.BOUNCES:
        return t.plural(
            "The winning turn had {n} bounce.", "The winning turn had {n} bounces.", count
        )
    return t.plural("The match took {n} turn.", "The match took {n} turns.", count)
