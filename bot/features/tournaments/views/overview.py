"""A tournament's own message, and its whole table."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.page import Item, Page, Upload, button, card, moment, picture, row, text
from bot.features.tournaments import league, progress
from bot.i18n import N_, Language, language
from rendering import tournament_png
from rules.tournament import Decision, Draw, Format
from storage.stored_tournament import Stage, StoredFixture, Tournament

FORMATS = {
    Format.KNOCKOUT: N_("Knockout"),
    Format.ROUND_ROBIN: N_("Round robin"),
    Format.SWISS: N_("Swiss"),
    Format.ARENA: N_("Arena"),
    Format.LEAGUE: N_("League"),
}
# How many lines of a crowd's table are in its overview, and on a page of the whole table.
_TOP, _PAGE = 16, 32
_WALKOVERS = {Decision.NO_SHOW: N_("no-show"), Decision.WITHDRAWAL: N_("withdrawal")}


def name(t: Language, tournament: Tournament) -> str:
    return words.tournament_name(t, tournament.id, tournament.name)


def listed(t: Language, tournament: Tournament, user_id: int | None, limit: int = 19) -> str:
    # Short enough that 32 players fit in one message, in the table and in the round.
    return words.listed(t, tournament.names, user_id, limit)


def seeded(t: Language, tournament: Tournament, seed: int | None) -> str:
    return f"`#{seed}` {listed(t, tournament, tournament.user_id(seed))}"


def round_name(t: Language, draw: Draw, number: int) -> str:
    last = draw.rounds
    if draw.format in (Format.ARENA, Format.LEAGUE):
        return t(FORMATS[draw.format])
    if draw.format is Format.KNOCKOUT and last - number < 3:
        return (t("Final"), t("Semi-final"), t("Quarter-final"))[last - number]
    return t("Round {number} of {rounds}", number=number, rounds=last)


def board_title(shown: Shown) -> str | None:
    t, at = shown.t, shown.stored.tournament_round
    if not at:
        return None
    stage = round_name(t, Draw(at.format, at.size), at.round)
    return f"-# 🏆 {words.tournament_name(t, at.tournament_id, at.name)} · {stage}"


def board_result(shown: Shown) -> str | None:
    """Says so where the tournament's table differs from the match's result."""
    t, stored, at = shown.t, shown.stored, shown.stored.tournament_round
    if at and not at.counts:
        return "-# " + t("It did not count in the tournament.")
    return "-# " + t("Its tournament's table stays as it is.") if at and stored.annulled else None


def overview(tournament: Tournament) -> Page:
    t = language(tournament.language)
    days = tournament.days and (
        league.length(tournament) if tournament.started else tournament.days
    )
    about = [
        t(FORMATS[tournament.format]),
        tournament.minutes and t.plural("{n} minute", "{n} minutes", tournament.minutes),
        days and t.plural("{n} day", "{n} days", days),
        words.terms(t, tournament.terms),
        t("rated") if tournament.rated else t("unrated"),
        tournament.weekly and tournament.active and t("every week"),
    ]
    heading = text(f"### 🏆 {name(t, tournament)}", "-# " + " · ".join(x for x in about if x))
    if tournament.stage is Stage.OPEN:
        return card(heading, *_sign_up(t, tournament), colour=words.GREEN)
    if not tournament.started:
        return card(heading, text(ending(t, tournament)))
    upload = _picture(t, tournament)
    running = tournament.stage is Stage.RUNNING
    crowded = tournament.format.for_a_crowd and tournament.draw.size > _TOP
    whole_table = table_button(t, tournament) if crowded else None
    if running:
        below = [
            text(*(league_dates if days else _round)(t, tournament)),
            _playing(t, tournament),
            row(whole_table, *_always(t, tournament)),
        ]
    else:
        export = button(t("Export"), "cup-export", tournament.id)
        explain = button(t("How it works"), "cup-help", tournament.id)
        below = [text(ending(t, tournament)), row(whole_table, export, explain)]
    colours = {Stage.RUNNING: words.GREEN, Stage.FINISHED: words.GOLD}
    return card(
        heading,
        picture(upload),
        text(*_players(t, tournament)),
        *below,
        colour=colours.get(tournament.stage),
        uploads=[upload],
    )


def table_page(t: Language, tournament: Tournament, reader_id: int, page: int) -> Page:
    """Page 0 is the one that the reader is on."""
    seeds = [line.seed for line in tournament.draw.table()]
    own = entrant.seed if (entrant := tournament.entrant(reader_id)) else None
    pages = (len(seeds) - 1) // _PAGE + 1
    page = min(page, pages) or (seeds.index(own) // _PAGE + 1 if own else 1)
    lines = table(t, tournament, slice((page - 1) * _PAGE, page * _PAGE), own)
    turns = [
        button(
            f"{n * _PAGE + 1}–{min((n + 1) * _PAGE, len(seeds))}",
            "cup-table",
            tournament.id,
            n + 1,
            disabled=n + 1 == page,
        )
        for n in range(pages)
    ]
    return card(text(f"### 🏆 {name(t, tournament)}", *lines), row(*turns) if pages > 1 else None)


def table_button(t: Language, tournament: Tournament) -> Item:
    return button(t("Whole table"), "cup-table", tournament.id, 0)


def free_button(t: Language, tournament: Tournament, opponent: int = 0) -> Item:
    label = t("I'm free now")
    return button(label, "league-free", tournament.id, opponent, style=ButtonStyle.success)


def fixtures_button(t: Language, tournament: Tournament, news_at: float = 0) -> Item:
    return button(t("My fixtures"), "league-fixtures", tournament.id, int(news_at))


def league_dates(t: Language, tournament: Tournament) -> list[str | None]:
    end, more = league.ends_at(tournament), league.next_opening(tournament)
    ends = t(
        "It ends on {date} ({when}). Only matches finished by then count.",
        date=moment(end, "f"),
        when=moment(end),
    )
    return [
        "-# " + t("More fixtures open {when}.", when=moment(more)) if more else None,
        f"-# {ends} " + t("An unplayed fixture goes to whoever alone tried to play it."),
    ]


def _playing(t: Language, tournament: Tournament) -> Item | None:
    leave = button(t("Leave"), "cup-leave", tournament.id)
    if tournament.format is Format.LEAGUE:
        return row(free_button(t, tournament), fixtures_button(t, tournament), leave)
    may_join = tournament.draw.takes_late_entries and not tournament.time_is_up
    return row(
        button(t("I'm ready"), "ready", tournament.id, 0, style=ButtonStyle.success),
        button(t("Join"), "cup-join", tournament.id) if may_join else None,
        leave,
    )


def _always(t: Language, tournament: Tournament) -> list[Item]:
    return [
        button(t("Manage"), "cup-manage", tournament.id),
        button(t("How it works"), "cup-help", tournament.id),
    ]


def _sign_up(t: Language, tournament: Tournament) -> list[Item | None]:
    allowed, organiser_id = tournament.format.players, tournament.organiser_id
    limit = 19 if len(tournament.entrants) <= 64 else 12
    people = [listed(t, tournament, entrant.user_id, limit) for entrant in tournament.entrants]
    count = t("Players: {count} of up to {most}", count=len(people), most=allowed[-1])
    if at := tournament.starts_at:
        note = "🕗 " + t(
            "It starts by itself on {date} ({when}), if {least} or more have joined.",
            date=moment(at, "F"),
            when=moment(at),
            least=allowed[0],
        )
    else:
        note = "-# " + t(
            "{organiser} starts it once {least} or more have joined. Sign-up ends {when}.",
            organiser=listed(t, tournament, organiser_id) if organiser_id else t("Any player"),
            least=allowed[0],
            when=moment(progress.sign_up_ends(tournament)),
        )
    start = button(t("Start"), "cup-start", tournament.id, style=ButtonStyle.primary)
    return [
        text(f"**{count}**", ", ".join(people), note),
        row(
            button(t("Join"), "cup-join", tournament.id, style=ButtonStyle.success),
            button(t("Leave"), "cup-leave", tournament.id),
            None if tournament.starts_at else start,
        ),
        row(*_always(t, tournament)),
    ]


def _picture(t: Language, tournament: Tournament) -> Upload:
    if tournament.format is Format.KNOCKOUT:
        alt_text = t("The bracket, by the players' numbers. This round follows as text.")
    elif tournament.format.for_a_crowd:
        alt_text = t("The leaders' latest results, by their numbers. The table follows as text.")
    else:
        alt_text = t("Who has beaten whom, by the players' numbers. The table follows as text.")
    return Upload("tournament.png", partial(tournament_png, tournament.draw), alt_text, slow=True)


def _players(t: Language, tournament: Tournament) -> list[str]:
    draw = tournament.draw
    if tournament.format is Format.KNOCKOUT:
        decided = [fixture for fixture in draw.fixtures if fixture.decision]
        beaten = {seed for each in decided for seed in each.players if seed != each.winner}
        gone = sorted({*beaten, *draw.out})
        left = [seed for seed in range(1, draw.size + 1) if seed not in gone]
        names = [", ".join(seeded(t, tournament, s) for s in group) for group in (left, gone)]
        return [names[0], "-# " + t("Out: {players}", players=names[1]) if gone else ""]
    return table(t, tournament, slice(_TOP if draw.format.for_a_crowd else None))


def table(t: Language, tournament: Tournament, part: slice, own: int | None = None) -> list[str]:
    draw, places = tournament.draw, tournament.draw.places()
    resting = {each.seed for each in tournament.entrants if each.resting and tournament.active}
    return [
        (f"**{places[line.seed]}.** " if line.seed in places else "🚪 ")
        + listed(t, tournament, tournament.user_id(line.seed))
        + f" · {words.record(t, line.wins, line.losses)}"
        + (" 💤" if line.seed in resting else "")
        + (" 👈" if line.seed == own else "")
        for line in draw.table()[part]
    ]


def _round(t: Language, tournament: Tournament) -> list[str | None]:
    draw = tournament.draw
    if tournament.ends_at:
        fixtures = [each for each in tournament.fixtures if not each.fixture.decision]
        title = t("Pairing ends {when}", when=moment(tournament.ends_at))
        if tournament.time_is_up:
            title = t("Time is up. Matches under way still count.")
    else:
        fixtures = [each for each in tournament.fixtures if each.fixture.round == draw.round]
        title = round_name(t, draw, draw.round or 1)
    if draw.format.for_a_crowd and draw.size > _TOP:
        left = sum(not each.fixture.decision for each in fixtures)
        lines = [t("Players: {count} · Unfinished matches: {left}", count=draw.size, left=left)]
    else:
        lines = [_fixture(t, tournament, each) for each in fixtures if each.fixture.players]
    due = min((each.deadline for each in fixtures if each.waiting), default=None)
    if due and draw.format is not Format.ARENA:
        lines.append("-# " + not_ready(t, tournament, due))
    thread = f"<#{tournament.thread_id}>" if tournament.thread_id else None
    return [f"**{title}**", thread and t("Matches are played in {thread}.", thread=thread), *lines]


def not_ready(t: Language, tournament: Tournament, deadline: float) -> str:
    if tournament.format is Format.ARENA:
        return t("Whoever is not ready {when} rests until they join again.", when=moment(deadline))
    return t("Whoever is not ready {when} forfeits.", when=moment(deadline))


def _fixture(t: Language, tournament: Tournament, stored: StoredFixture) -> str:
    fixture = stored.fixture
    names = [listed(t, tournament, tournament.user_id(seed)) for seed in fixture.players]
    if fixture.decision is Decision.BYE:
        return "💤 " + t("{player} has a bye", player=names[0])
    names = [
        f"**{each}** ✓" if seed == fixture.winner else each
        for seed, each in zip(fixture.players, names, strict=True)
    ]
    line = " – ".join(names)
    if fixture.decision in _WALKOVERS:
        return f"🚪 {line} ({t(_WALKOVERS[fixture.decision])})"
    return f"{'🏁' if fixture.decision else '⚽' if stored.match_id else '⏳'} {line}"


def ending(t: Language, tournament: Tournament) -> str:
    if tournament.stage is Stage.CANCELLED:
        if official_id := tournament.cancelled_by:
            official = listed(t, tournament, official_id)
            return t("This tournament was cancelled by {official}.", official=official)
        if tournament.starts_at and len(tournament.entrants) not in tournament.format.players:
            return t("This tournament was cancelled: too few had joined.")
        return t("This tournament was cancelled.")
    winners = words.several([listed(t, tournament, each) for each in tournament.champion_ids])
    if len(tournament.champion_ids) > 1:
        return "🏆 **" + t("{players} share the title!", players=winners) + "**"
    if winners:
        return "🏆 **" + t("{winner} wins the tournament!", winner=winners) + "**"
    if replace(tournament.draw, out=()).champions:
        return t("It ended with no winner: whoever came first has left.")
    return t("It ended with no winner: byes and withdrawals alone win no title.")
