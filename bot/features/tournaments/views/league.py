"""A league's messages: a player's fixtures, a call, and the news."""

from collections.abc import Collection, Iterable

from bot.chat import words
from bot.chat.inputs import Option, menu
from bot.chat.page import Item, Page, card, moment, row, text
from bot.features.tournaments import league
from bot.features.tournaments.league import News, Occasion
from bot.features.tournaments.league_actions import Free, OwnFixtures
from bot.features.tournaments.views import overview
from bot.features.tournaments.views.overview import free_button, listed, name
from bot.i18n import N_, Language, language
from rules.league import DAYS
from storage.stored_tournament import StoredFixture, Tournament

# With 32 mentions, so many lines of the table fit in a plain message.
_LEADERS = 10
_MENU_OPTIONS = 25
_EXTENSIONS = (1, 3, 7, 14, 28)

_FREE, _TRIED, _TO_PLAY = N_("🙋 Free now"), N_("📣 Have tried to play you"), N_("⏳ To play")
_PLAYING, _WON, _LOST = N_("⚽ Playing"), N_("✅ You beat"), N_("❌ You lost to")
_NOBODY = N_("➖ No result")


def own_fixtures(t: Language, own: OwnFixtures, now: float) -> Page:
    tournament = own.tournament
    groups: dict[str, list[int]] = {
        state: [] for state in (_FREE, _TRIED, _TO_PLAY, _PLAYING, _WON, _LOST, _NOBODY)
    }
    for other, stored in own.by_opponent.items():
        groups[_state(own, other, stored, now)].append(other)
    lines = [
        f"**{t(state)}:** {_people(t, tournament, seeds)}"
        for state, seeds in groups.items()
        if seeds
    ]
    heading = f"### 🏆 {name(t, tournament)}"
    if not tournament.active:
        return card(text(heading, *lines, overview.ending(t, tournament)))
    options = [
        Option(seed, tournament.names.get(tournament.user_id(seed) or 0, f"#{seed}"), t(state))
        for state in (_FREE, _TRIED, _TO_PLAY)
        for seed in groups[state]
    ]
    return card(
        text(heading, *lines, *overview.league_dates(t, tournament)),
        menu(t("Call one opponent"), "league-call", tournament.id, options=options[:_MENU_OPTIONS]),
        row(free_button(t, tournament) if options else None, overview.table_button(t, tournament)),
        colour=words.GREEN,
    )


def _state(own: OwnFixtures, other: int, stored: StoredFixture, now: float) -> str:
    if stored.fixture.decision:
        return {own.seed: _WON, other: _LOST}.get(stored.fixture.winner or 0, _NOBODY)
    if stored.match_id:
        return _PLAYING
    if not own.tournament.active:
        return _NOBODY
    theirs = own.call(stored, other)
    return _FREE if theirs.free_until > now else _TRIED if theirs.tried_at else _TO_PLAY


def _people(
    t: Language, tournament: Tournament, seeds: Iterable[int], pings: Collection[int] = ()
) -> str:
    return ", ".join(
        words.person(t, user_id) if user_id in pings else listed(t, tournament, user_id)
        for user_id in map(tournament.user_id, seeds)
    )


def call(free: Free) -> Page:
    """Its button still works once the offer is over: it then calls back."""
    tournament, t = free.tournament, language(free.tournament.language)
    line = t(
        "🙋 {player} is free for a league match: {opponents}",
        player=_people(t, tournament, [free.seed]),
        opponents=_people(t, tournament, free.called, free.to_ping),
    )
    lasts = t("The offer ends {when}. After that, the button calls back.", when=moment(free.until))
    return card(
        text(line, f"-# {name(t, tournament)} · {lasts}"),
        row(free_button(t, tournament, free.seed), overview.fixtures_button(t, tournament)),
        pings=free.to_ping,
    )


def called_lately(t: Language, free: Free) -> str:
    return t(
        "You are marked as free, and that ends {when}. I have called them enough for now.",
        when=moment(free.until),
    )


def news_button(tournament: Tournament) -> Item:
    """Its id is this news's own, which is how a post that was already made is found."""
    return overview.fixtures_button(language(tournament.language), tournament, tournament.news_at)


def news(due: News) -> Page:
    tournament, t = due.tournament, language(due.tournament.language)
    pings = tournament.to_ping(map(tournament.user_id, due.stragglers))
    people = _people(t, tournament, due.stragglers, pings)
    if due.occasion is Occasion.START:
        title, lines = t("The league has begun. Play when it suits you."), [people]
    else:
        title = t("Week {number}", number=league.week(tournament))
        lines = overview.table(t, tournament, slice(_LEADERS))
        if people:
            lines.append(t("Still to play: {players}", players=people))
    if due.occasion is Occasion.LAST_CALL:
        title = t("Last call")
    return card(
        text(
            f"🏆 {name(t, tournament)} · **{title}**", *lines, *overview.league_dates(t, tournament)
        ),
        row(
            free_button(t, tournament),
            news_button(tournament),
            overview.table_button(t, tournament),
        ),
        colour=words.GREEN,
        pings=pings,
    )


def extension_menu(t: Language, tournament: Tournament) -> Item | None:
    days = league.length(tournament)
    steps = sorted({min(more, DAYS[-1] - days) for more in _EXTENSIONS} - {0})
    options = [Option(days + more, "+ " + t.plural("{n} day", "{n} days", more)) for more in steps]
    return menu(t("Extend the league"), "league-extend", tournament.id, options=options)


def extended(tournament: Tournament, official: str, ends_at: float) -> str:
    t = language(tournament.language)
    line = t("{official} extended it to {date}.", official=official, date=moment(ends_at, "F"))
    return f"🏆 {name(t, tournament)}: {line}"


def rules(t: Language) -> list[str]:
    return [
        t(
            "Fixtures open together, or over the first weeks if there are many, and stay open. "
            "**I'm free now** calls your opponents, and a match starts when both are free."
        ),
        t(
            "It ends on its date. An unplayed fixture goes to the one who said they were free, if "
            "the other never did, and otherwise to nobody. A match still running goes on outside "
            "the league."
        ),
    ]
