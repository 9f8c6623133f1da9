"""The board: a message that a match is played on."""

from collections.abc import Sequence
from functools import partial

from bot.chat import words
from bot.chat.board import hooks
from bot.chat.board.hooks import Shown
from bot.chat.description import alt_text, describe
from bot.chat.pad import legend, pad
from bot.chat.page import (
    Item,
    Page,
    Upload,
    button,
    card,
    link,
    literal,
    moment,
    picture,
    row,
    rows,
    shorten,
    text,
)
from bot.chat.turn_menu import paths
from bot.core import limits
from bot.core.app import App
from bot.i18n import N_, Language, language
from bot.match import play, turn_clock, voting
from rendering import Look
from rendering.worker import PitchPicture
from rules import Direction, Game, Series, Side
from storage.boards import Board
from storage.seats import SeatKind
from storage.stored_match import Status, StoredMatch

_ATTACKS = {Side.FIRST: N_("{player} attacks ▲ up"), Side.SECOND: N_("{player} attacks ▼ down")}


def pitch_upload(
    t: Language, game: Game, look: str, suggestion: Sequence[Direction] = ()
) -> Upload:
    return Upload("pitch.png", PitchPicture(game, Look(look), suggestion), alt_text(t, game))


def board(app: App, stored: StoredMatch, board: Board) -> Page:
    """In the board's language, since everyone in its chat sees it."""
    t = language(board.language)
    match, known_as = stored.match, board.side and stored.seats[board.side].nickname
    stored = stored.seen_from(board)
    shown = Shown(t, stored, board, app.engines, app.hooks, app.touch_board)
    across = known_as and "-# 🌍 " + t(
        "The other server sees {player} as {nickname}",
        player=words.player(t, stored, board.side or Side.FIRST),
        nickname=literal(known_as),
    )
    uploads, pitch = _pitch(t, stored, board, match.game)
    if stored.playing:
        colour: int | None = words.COLOURS[match.to_move]
        below = _controls(shown)
    else:
        colour = words.GOLD if stored.result else None
        title, *lines = words.verdict(t, stored, partial(words.player, t, stored))
        cup = "🏆 " if stored.status is Status.FINISHED and not stored.annulled else ""
        result = text(f"### {cup}{title}", *lines, *shown.added(hooks.RESULT))
        below = [result, *rows(shown.added(hooks.AFTERWARDS))]
    return card(text(*_heading(shown), across), *pitch, *below, colour=colour, uploads=uploads)


def glance(app: App, t: Language, stored: StoredMatch, board: Board, text_only: bool) -> Page:
    """A private copy without controls, for an onlooker."""
    shown = Shown(t, stored, board, app.engines, app.hooks, app.touch_board)
    game, upload = stored.match.game, pitch_upload(t, stored.match.game, board.look)
    return card(
        text(*_heading(shown)),
        text(*describe(t, game)) if text_only else picture(upload),
        text(*_status(shown)),
        row(link(t("Go to the board"), board.place.link)),
        uploads=[] if text_only else [upload],
    )


def finished_game(stored: StoredMatch, board: Board) -> Page:
    """What stays behind when a series moves on to its next game."""
    t = language(board.language)
    game = stored.match.games[board.game - 1]
    uploads, pitch = _pitch(t, stored, board, game)
    return card(
        text(words.versus(t, stored)),
        *pitch,
        text("### " + _game_result(t, stored, board.game), t("The next game has begun.")),
        row(button(t("Show the board"), "board", stored.id)),
        colour=words.GOLD,
        uploads=uploads,
    )


def retired(stored: StoredMatch, board: Board) -> Page:
    t = language(board.language)
    moved = t("This board has [moved]({link}).", link=board.place.link)
    return card(text(words.versus(t, stored), f"-# {moved}"))


def _pitch(
    t: Language, stored: StoredMatch, board: Board, game: Game
) -> tuple[list[Upload], list[Item]]:
    seats = [seat for side, seat in stored.seats.items() if board.side in (side, None)]
    wants_text = [user.text_board for seat in seats for user in seat.users]
    over, voting_now = not stored.playing, stored.teams and game is stored.match.game
    leading = voting.leading(stored) if voting_now else []
    proposals = {voting.letter(each.number): each.path for each, _ in leading}
    proposed = [
        t("Proposal {letter}: {steps}.", letter=letter, steps=shorten(words.spoken(t, path), 200))
        for letter, path in proposals.items()
    ]
    words_too = [text(*describe(t, game, over), *proposed)] if any(wants_text) else []
    if wants_text and all(wants_text) and not stored.teams:
        return [], words_too
    drawing = PitchPicture(game, Look(board.look), over=over, proposals=proposals)
    upload = Upload("pitch.png", drawing, " ".join([alt_text(t, game, over), *proposed]))
    return [upload], [picture(upload), *words_too]


def _heading(shown: Shown) -> list[str]:
    t, stored, match = shown.t, shown.stored, shown.stored.match
    lines = shown.added(hooks.TITLE)
    for side, seat in stored.seats.items():
        # Only a count, so that a growing team does not move the pad.
        size = f" · 👥 {len(seat.members)}" if seat.kind is SeatKind.TEAM else ""
        attacks = t(_ATTACKS[side], player=words.badged(t, stored, side))
        lines.append(attacks + size + _bank(t, stored, side))
    if match.series is not Series.SINGLE:
        score = "🔵 **{}–{}** 🟠".format(*map(match.wins, Side))
        lines.append(t("Game {number} · {score}", number=len(match.games), score=score))
    if stored.playing and len(match.games) > 1 and len(match.game.turns) < 3:
        lines.append(_game_result(t, stored, len(match.games) - 1))
    if stored.stakes.capped:
        limit = limits.RATED_PER_PAIR_PER_DAY
        stakes = t("unrated: a pair has {limit} rated matches a day", limit=limit)
    else:
        stakes = t("rated") if stored.stakes.rated else t("unrated")
    # Alone against the computer the pace is always slow, and the status line gives the day.
    agreed = words.terms(t, stored.terms, pace=not stored.stakes.allows_help)
    terms = " · ".join([agreed, stakes, *shown.added(hooks.TERMS)])
    return [*lines, f"-# {terms}", *shown.added(hooks.NOTE)]


def _bank(t: Language, stored: StoredMatch, side: Side) -> str:
    """The mover's would soon be wrong, so only the status line gives it, as a countdown."""
    if not stored.clock or stored.clock.other_bank is None:
        return ""
    if side is stored.match.to_move:
        return " · ⏱️ " + t("running")
    return " · ⏱️ **{}:{:02}**".format(*divmod(int(stored.clock.other_bank), 60))


def _game_result(t: Language, stored: StoredMatch, number: int) -> str:
    outcome = stored.match.games[number - 1].outcome
    assert outcome
    winner = words.badged(t, stored, outcome.winner)
    won = t("**{winner} wins game {number}.**", winner=winner, number=number)
    return f"🏁 {won} {words.how(t, outcome, partial(words.player, t, stored))}"


def _status(shown: Shown) -> list[str]:
    """Always two lines, so that the pad stays under the player's thumb."""
    if added := shown.added(hooks.STATUS):
        return added[:1]
    t, stored = shown.t, shown.stored
    mover = words.badged(t, stored, stored.match.to_move)
    if not stored.clock and not shown.engines.works(stored.played_at):
        return [
            t("**{player} cannot play just now**", player=mover),
            "-# " + t("The match waits until whoever runs this bot gets the computer going"),
        ]
    if not stored.clock:
        return [t("**{player} is thinking…**", player=mover), "-# " + t("Just a moment")]
    runs_out = t("Time runs out {when}", when=moment(stored.clock.deadline))
    if turn_clock.free_seconds(stored):
        runs_out += " · " + t("A free minute to open the touch board")
    return [words.to_move(t, stored, mover), f"-# {runs_out}"]


def _controls(shown: Shown) -> list[Item | None]:
    t, stored = shown.t, shown.stored
    position, ids = stored.match.game.position, (stored.id, stored.version)
    waiting, footer = stored.computer_to_move, shown.added(hooks.FOOTER)
    return [
        text(*_status(shown)),
        *shown.added(hooks.ABOVE_PAD),
        *pad(position, "step", "undo", *ids, can_undo=play.can_undo(stored), enabled=not waiting),
        paths(t, position, "pick", *ids, enabled=not waiting),
        *shown.added(hooks.BELOW_PAD),
        row(*shown.added(hooks.TOOLS)),
        None if waiting else text(f"-# {legend(t, position)}"),
        text(*footer) if footer else None,
    ]
