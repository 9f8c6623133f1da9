"""A tournament's own message, and the announcement of its winner."""

from functools import partial

from discord import ButtonStyle

from bot.i18n import N_, Language, language
from bot.usecases.model import StoredFixture, Tournament, TournamentStage
from bot.usecases.tournaments import progress
from bot.views import words
from bot.views.page import Item, Page, Upload, button, card, moment, picture, row, text
from rendering import tournament_png
from rules.tournament import PLAYERS, Decision, Format

FORMATS = {Format.KNOCKOUT: N_("Knockout"), Format.ROUND_ROBIN: N_("Round robin")}
_WALKOVERS = {Decision.NO_SHOW: N_("no-show"), Decision.WITHDRAWAL: N_("withdrawal")}


def name(t: Language, tournament: Tournament) -> str:
    return words.tournament_name(t, tournament.id, tournament.name)


def _listed(t: Language, tournament: Tournament, user_id: int | None) -> str:
    # Short enough that 32 players fit in one message, in the table and in the round.
    return words.listed(t, tournament.names, user_id, 19)


def seeded(t: Language, tournament: Tournament, seed: int | None) -> str:
    return f"`#{seed}` {_listed(t, tournament, tournament.user_id(seed))}"


def round_name(t: Language, tournament: Tournament, number: int) -> str:
    last = tournament.draw.rounds
    if tournament.format is Format.KNOCKOUT and last - number < 3:
        return (t("Final"), t("Semi-final"), t("Quarter-final"))[last - number]
    return t("Round {number} of {rounds}", number=number, rounds=last)


def overview(tournament: Tournament) -> Page:
    t = language(tournament.language)
    stakes = t("rated") if tournament.rated else t("unrated")
    heading = text(
        f"### 🏆 {name(t, tournament)}",
        f"-# {t(FORMATS[tournament.format])} · {words.terms(t, tournament.terms)} · {stakes}",
    )
    if tournament.stage is TournamentStage.CANCELLED:
        return card(heading, text(t("This tournament was cancelled.")))
    if tournament.stage is TournamentStage.OPEN:
        return card(heading, *_sign_up(t, tournament), colour=words.GREEN)
    upload = _picture(t, tournament)
    running = tournament.stage is TournamentStage.RUNNING
    return card(
        heading,
        picture(upload),
        text(*_players(t, tournament)),
        text(*_round(t, tournament)) if running else text(_winner(t, tournament)),
        row(
            button(t("I'm ready"), "ready", tournament.id, 0, style=ButtonStyle.success),
            button(t("Leave"), "cup-leave", tournament.id),
            *_always(t, tournament),
        )
        if running
        else row(button(t("How it works"), "cup-help", tournament.id)),
        colour=words.GREEN if running else words.GOLD,
        uploads=[upload],
    )


def announcement(tournament: Tournament) -> Page:
    t, champion_id = language(tournament.language), tournament.user_id(tournament.draw.champion)
    line = f"{name(t, tournament)}: {_winner(t, tournament)} {tournament.place.link}"
    return Page(content=line, pings=[champion_id] if champion_id else [])


def _always(t: Language, tournament: Tournament) -> list[Item]:
    return [
        button(t("Manage"), "cup-manage", tournament.id),
        button(t("How it works"), "cup-help", tournament.id),
    ]


def _sign_up(t: Language, tournament: Tournament) -> list[Item | None]:
    people = [_listed(t, tournament, entrant.user_id) for entrant in tournament.entrants]
    count = t("Players: {count} of up to {most}", count=len(people), most=PLAYERS[-1])
    organiser_id = tournament.organiser_id
    note = t(
        "{organiser} starts it once {least} or more have joined. Sign-up ends {when}.",
        organiser=_listed(t, tournament, organiser_id) if organiser_id else t("Any player"),
        least=PLAYERS[0],
        when=moment(progress.next_due(tournament) or 0),
    )
    return [
        text(f"**{count}**", ", ".join(people), f"-# {note}"),
        row(
            button(t("Join"), "cup-join", tournament.id, style=ButtonStyle.success),
            button(t("Leave"), "cup-leave", tournament.id),
            button(t("Start"), "cup-start", tournament.id, style=ButtonStyle.primary),
        ),
        row(*_always(t, tournament)),
    ]


def _picture(t: Language, tournament: Tournament) -> Upload:
    if tournament.format is Format.KNOCKOUT:
        alt_text = t("The bracket, by the players' numbers. This round follows as text.")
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
    table = draw.table()
    lines = []
    for place, line in enumerate(table, 1):
        tied = line.wins and sum(other.wins == line.wins for other in table) > 1
        tie_breaks = f" ({line.wins_among_tied}, {line.wins_of_the_beaten})" if tied else ""
        note = " 🚪" if line.seed in draw.out else tie_breaks
        who = seeded(t, tournament, line.seed)
        lines.append(f"**{place}.** {who} **{line.wins}**–{line.losses}{note}")
    if any(line.endswith(")") for line in lines):
        lines.append(
            "-# " + t("Ties: (wins among the tied, wins of the players beaten), then seed")
        )
    return lines


def _round(t: Language, tournament: Tournament) -> list[str]:
    number = tournament.draw.round
    fixtures = [each for each in tournament.fixtures if each.fixture.round == number]
    lines = [_fixture(t, tournament, each) for each in fixtures if each.fixture.players]
    if due := min((each.deadline for each in fixtures if each.waiting), default=None):
        lines.append("-# " + t("Whoever is not ready {when} forfeits.", when=moment(due)))
    return [f"**{round_name(t, tournament, number)}**", *lines]


def _fixture(t: Language, tournament: Tournament, stored: StoredFixture) -> str:
    fixture = stored.fixture
    names = [_listed(t, tournament, tournament.user_id(seed)) for seed in fixture.players]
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


def _winner(t: Language, tournament: Tournament) -> str:
    if not (champion := tournament.draw.champion):
        return t("It ended with no winner: byes and withdrawals alone win no title.")
    winner = _listed(t, tournament, tournament.user_id(champion))
    return "🏆 **" + t("{winner} wins the tournament!", winner=winner) + "**"
