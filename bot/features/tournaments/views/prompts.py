"""The messages around a tournament: a fixture's ready check, its news and its rules."""

from discord import ButtonStyle

from bot.chat import words
from bot.chat.confirming import confirmation
from bot.chat.page import Page, button, card, link, row, text
from bot.features.tournaments import progress
from bot.features.tournaments.actions import CalledAgain
from bot.features.tournaments.views import league
from bot.features.tournaments.views.overview import ending, listed, name, not_ready, round_name
from bot.i18n import Language, language
from rules.tournament import Decision, Format
from storage.boards import Board
from storage.stored_tournament import Removal, Stage, StoredFixture, Tournament

# So many mentions leave room for the news in a message's 2,000 characters.
_MOST_PINGS = 64


def ready_check(tournament: Tournament, stored: StoredFixture) -> Page:
    """It becomes the board when both are ready, or says why there will be none."""
    t, fixture = language(tournament.language), stored.fixture
    people = {seed: words.person(t, tournament.user_id(seed)) for seed in fixture.players}
    first, second = people.values()
    heading = [
        f"🏆 {name(t, tournament)} · **{round_name(t, tournament.draw, fixture.round)}**",
        t("{first} vs {second}", first=f"🔵 {first}", second=f"🟠 {second}"),
    ]
    if tournament.stage is Stage.CANCELLED:
        return card(text(*heading, t("This tournament was cancelled.")))
    if fixture.decision:
        if tournament.format is Format.ARENA:
            result = t("This match was not played, and counts for nothing.")
            if fixture.decision is Decision.NO_SHOW:
                result += " " + t("Whoever did not come rests until they join again.")
        elif not fixture.winner:
            result = t("Neither came, so both forfeit.")
        elif fixture.decision is Decision.NO_SHOW:
            result = t("{winner} wins: the opponent did not come.", winner=people[fixture.winner])
        else:
            result = t("{winner} wins: the opponent is out.", winner=people[fixture.winner])
        return card(text(*heading, result))
    return card(
        text(
            *heading,
            "✅ " + t("{player} is ready.", player=people[stored.ready]) if stored.ready else None,
            "-# "
            + t("The clock starts when both are ready.")
            + " "
            + not_ready(t, tournament, stored.deadline),
        ),
        row(
            button(t("I'm ready"), "ready", tournament.id, stored.id, style=ButtonStyle.success),
            link(t("Tournament"), tournament.place.link),
        ),
        colour=words.GREEN,
        pings=tournament.to_ping(map(tournament.user_id, fixture.players)),
    )


def private_ready_check(t: Language, tournament: Tournament, stored: StoredFixture) -> Page:
    """Its button names no fixture: that would make this message the board."""
    first, second = (words.person(t, tournament.user_id(s)) for s in stored.fixture.players)
    return card(
        text(
            f"🏆 {name(t, tournament)} · " + t("{first} vs {second}", first=first, second=second),
            "-# " + not_ready(t, tournament, stored.deadline),
        ),
        row(button(t("I'm ready"), "ready", tournament.id, 0, style=ButtonStyle.success)),
        colour=words.GREEN,
    )


def kick_off(board: Board, user_id: int) -> Page:
    t = language(board.language)
    line = t("⚽ {player}, your tournament match has started.", player=words.person(t, user_id))
    return Page(content=f"{line} {board.place.link}", pings=[user_id])


def called_again(call: CalledAgain) -> Page:
    t = language(call.language)
    line = t(
        "⚽ {player}, your opponent is ready. You are in another match, so say again when you are.",
        player=words.person(t, call.user_id),
    )
    return Page(content=f"{line} {call.place.link}", pings=call.to_ping)


def removal_news(tournament: Tournament, removal: Removal) -> Page:
    t = language(tournament.language)
    line = t(
        "{official} removed {player} from the tournament.",
        official=listed(t, tournament, removal.official_id),
        player=words.person(t, removal.user_id),
    )
    pings = tournament.to_ping([removal.user_id])
    return Page(content=f"{name(t, tournament)}: {line} {tournament.place.link}", pings=pings)


def ending_news(tournament: Tournament) -> list[Page]:
    """The champions are notified, or of a cancellation everyone who had something left to play."""
    t = language(tournament.language)
    line = f"{name(t, tournament)}: {ending(t, tournament)} {tournament.place.link}"

    def news(people: list[int]) -> Page:
        user_ids = tournament.to_ping(people)
        mentions = " ".join(words.person(t, user_id) for user_id in user_ids)
        return Page(content=f"{line}\n{mentions}".strip(), pings=user_ids)

    if tournament.stage is Stage.FINISHED:
        return [news(list(filter(None, tournament.champion_ids)))]
    told = [
        entrant.user_id
        for entrant in tournament.entrants
        if entrant.user_id and (not entrant.seed or tournament.draw.is_in_the_running(entrant.seed))
    ]
    groups = [told[at : at + _MOST_PINGS] for at in range(0, len(told), _MOST_PINGS)]
    if not groups and (tournament.cancelled_by or tournament.started):
        groups = [[]]
    return list(map(news, groups))


def explanation(t: Language, tournament: Tournament) -> Page:
    minutes = progress.wait(tournament) // 60
    if minutes < 60:
        wait = t.plural("{n} minute", "{n} minutes", minutes)
    else:
        wait = t.plural("{n} hour", "{n} hours", minutes // 60)
    kick_offs = t("Whoever has kicked off less kicks off; if that is level, the weaker seed does.")
    shared = t("Players who are still equal share a place, and a title.")
    calls = [
        t(
            "Each round opens by itself and calls you. You have {wait} to press **I'm ready**.",
            wait=wait,
        ),
        t("Not ready in time loses, and if neither is, both do. A second no-show puts you out."),
    ]
    if tournament.format is Format.KNOCKOUT:
        pairing = [
            t("Lose once and you are out. The best seeds meet last, and get the byes."),
            kick_offs,
        ]
    elif tournament.format is Format.SWISS:
        pairing = [
            t("Everyone plays every round, against a similar score and never the same player."),
            t("There are 3 to 7 rounds. You can join late, until half of them are over."),
            t("With an odd number, one of the lowest who has had no bye gets one, as a win."),
            t(
                "Most wins comes first. Ties go by Buchholz, which is all your opponents' wins, "
                "then by the wins of the players that you beat."
            ),
            shared,
            t("Whoever has kicked off less kicks off."),
        ]
    elif tournament.format is Format.ARENA:
        pairing = [
            t("Until time is up, whoever finishes a match is paired again at once."),
            t("Join and leave whenever you like. Your wins stay in the table."),
            t("Most wins comes first, then fewest losses. Those who never played come last."),
            shared,
            kick_offs,
        ]
        calls = [
            t(
                "You have {wait} to press **I'm ready**, or you rest until you join again.",
                wait=wait,
            )
        ]
    else:
        pairing = [
            t("Everyone meets everyone once, and kicks off in half of their matches."),
            t("With an odd number of players, each has one bye, which scores nothing."),
            t(
                "Most wins comes first. Ties go by wins among the tied, then by the wins of the "
                "players that each has beaten."
            ),
            shared,
        ]
    if tournament.format is Format.LEAGUE:
        del pairing[1]  # It has no byes.
        calls = league.rules(t)
    points = [
        t("Seeds follow this server's ratings, and then the order of joining. #1 is the best."),
        *pairing,
        *calls,
    ]
    listed = "\n".join(f"- {point}" for point in points)
    listed = t.with_buttons_in(language(tournament.language), listed)
    return card(text("### " + t("How it works"), listed))


def confirm_leaving(t: Language, tournament_id: int) -> Page:
    return confirmation(
        t("Leave this tournament? You forfeit your remaining matches and cannot come back."),
        t("A match that is under way is resigned."),
        yes=(t("Leave"), "cup-quit", tournament_id),
        no=t("Keep playing"),
    )
