"""The board: a message that a match is played on."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat import words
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
    text,
)
from bot.chat.turn_menu import paths
from bot.core import limits
from bot.features.challenges import rematches
from bot.features.computer.views import auto_level
from bot.features.teams.views import board
from bot.features.tournaments.views.overview import billed
from bot.i18n import N_, Language, language
from bot.match import play, takebacks, voting
from rendering import Look
from rendering.worker import PitchPicture
from rules import Direction, Game, Outcome, Series, Side, Termination
from storage.boards import Board
from storage.matches import Status, StoredMatch

_ATTACKS = {Side.FIRST: N_("{player} attacks ▲ up"), Side.SECOND: N_("{player} attacks ▼ down")}
_HOW = {
    Termination.GOAL: N_("Goal!"),
    Termination.OWN_GOAL: N_("{loser} scored an own goal."),
    Termination.TRAPPED: N_("{loser} is trapped, with no step left."),
    Termination.RESIGNATION: N_("{loser} resigned."),
    Termination.TIMEOUT: N_("{loser} ran out of time."),
}


def pitch_upload(
    t: Language, game: Game, look: str, suggestion: Sequence[Direction] = ()
) -> Upload:
    return Upload("pitch.png", PitchPicture(game, Look(look), suggestion), alt_text(t, game))


def board(stored: StoredMatch, board: Board, computer_works: bool) -> Page:
    """In the board's language, since everyone in its chat sees it."""
    t = language(board.language)
    match, known_as = stored.match, board.side and stored.seats[board.side].nickname
    stored = stored.seen_from(board)
    across = known_as and "-# 🌍 " + t(
        "The other server sees {player} as {nickname}",
        player=words.player(t, stored, board.side or Side.FIRST),
        nickname=literal(known_as),
    )
    uploads, pitch = _pitch(t, stored, board, match.game)
    if stored.playing:
        colour: int | None = words.COLOURS[match.to_move]
        footer = board.footer(t, stored, board) if stored.teams else None
        below = [*_controls(t, stored, computer_works), footer]
    else:
        colour = words.GOLD if stored.status is Status.FINISHED else None
        teams = board.ending(t, stored) if stored.teams else []
        below = [text(*_result(t, stored), *teams), _afterwards(t, stored, computer_works)]
    return card(text(*_heading(t, stored), across), *pitch, *below, colour=colour, uploads=uploads)


def glance(
    t: Language, stored: StoredMatch, board: Board, text_only: bool, computer_works: bool
) -> Page:
    """A private copy without controls, for an onlooker."""
    game, upload = stored.match.game, pitch_upload(t, stored.match.game, board.look)
    return card(
        text(*_heading(t, stored)),
        text(*describe(t, game)) if text_only else picture(upload),
        text(*_status(t, stored, computer_works)),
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
    over, is_current = not stored.playing, game is stored.match.game
    proposed = board.proposals_in_words(t, stored) if is_current else []
    words_too = [text(*describe(t, game, over), *proposed)] if any(wants_text) else []
    if wants_text and all(wants_text) and not stored.teams:
        return [], words_too
    proposals = [proposal.path for proposal, _ in voting.leading(stored)] if proposed else []
    drawing = PitchPicture(game, Look(board.look), over=over, proposals=proposals)
    upload = Upload("pitch.png", drawing, " ".join([alt_text(t, game, over), *proposed]))
    return [upload], [picture(upload), *words_too]


def _heading(t: Language, stored: StoredMatch) -> list[str]:
    match = stored.match
    lines = [
        t(_ATTACKS[side], player=words.badged(t, stored, side))
        + (board.roster(t, stored, side) if stored.teams else "")
        + _bank(stored, side)
        for side in Side
    ]
    if stored.billing:
        lines.insert(0, billed(t, stored.billing))
    if match.series is not Series.SINGLE:
        score = "🔵 **{}–{}** 🟠".format(*map(match.wins, Side))
        lines.append(t("Game {number} · {score}", number=len(match.games), score=score))
    if stored.playing and len(match.games) > 1 and len(match.game.turns) < 3:
        lines.append(_game_result(t, stored, len(match.games) - 1))
    if stored.capped:
        limit = limits.RATED_PER_PAIR_PER_DAY
        stakes = t("unrated: a pair has {limit} rated matches a day", limit=limit)
    elif stored.sparring:
        stakes = f"{t('unrated')} · {words.sparring(t, stored)}"
    else:
        stakes = t("rated") if stored.rated else t("unrated")
    lines.append(f"-# {words.terms(t, stored.terms)} · {stakes}")
    # Only at the start and the end, since a phone has no line to spare during play.
    if stored.level in words.LEVELS and not (stored.playing and match.both_have_moved):
        lines.append(words.level_rating(t, stored.level))
    return lines


def _bank(stored: StoredMatch, side: Side) -> str:
    """As it stood when this turn began. The status line counts the mover's down."""
    clock = stored.clock
    seconds = clock and (clock.bank if side is stored.match.to_move else clock.other_bank)
    return "" if seconds is None else " · ⏱️ **{}:{:02}**".format(*divmod(int(seconds), 60))


def _game_result(t: Language, stored: StoredMatch, number: int) -> str:
    outcome = stored.match.games[number - 1].outcome
    assert outcome
    winner = words.badged(t, stored, outcome.winner)
    won = t("**{winner} wins game {number}.**", winner=winner, number=number)
    return f"🏁 {won} {_how(t, stored, outcome)}"


def _status(t: Language, stored: StoredMatch, computer_works: bool) -> list[str]:
    """Always two lines, so that the pad stays under the player's thumb."""
    mover = words.badged(t, stored, stored.match.to_move)
    if not stored.clock and not computer_works:
        return [
            t("**{player} cannot play just now**", player=mover),
            "-# " + t("The match waits until whoever runs this bot gets the computer going"),
        ]
    if not stored.clock:
        return [t("**{player} is thinking…**", player=mover), "-# " + t("Just a moment")]
    if stored.teams:
        return board.status(t, stored, mover)
    if stored.match.game.mid_turn:
        turn = t("**{player}: bounce, go again**", player=mover)
    else:
        turn = t("**{player} to move**", player=mover)
    return [turn, "-# " + t("Time runs out {when}", when=moment(stored.clock.deadline))]


def _controls(t: Language, stored: StoredMatch, computer_works: bool) -> list[Item | None]:
    position, ids = stored.match.game.position, (stored.id, stored.version)
    waiting = stored.computer_to_move
    extra = None
    if stored.computer and computer_works and not stored.teams:
        extra = button(t("Hint"), "hint", *ids, disabled=waiting)
    elif takebacks.allowed(stored):
        possible = any(map(stored.match.can_take_back, Side))
        extra = button(t("Takeback"), "takeback", *ids, disabled=not possible)
    return [
        text(*_status(t, stored, computer_works)),
        board.ballot(t, stored),
        *pad(position, "step", "undo", *ids, can_undo=play.can_undo(stored), enabled=not waiting),
        paths(t, position, "pick", *ids, enabled=not waiting),
        board.way_in(t, stored) if stored.teams else None,
        row(
            button(t("Plan"), "plan", stored.id),
            button(t("Type a path"), "type", *ids, disabled=waiting),
            extra,
            button(t("Resign"), "resign", stored.id),
        ),
        None if waiting else text(f"-# {legend(t, position)}"),
    ]


def _how(t: Language, stored: StoredMatch, outcome: Outcome) -> str:
    return t(_HOW[outcome.termination], loser=words.player(t, stored, outcome.winner.opponent))


def _result(t: Language, stored: StoredMatch) -> list[str]:
    if stored.annulled:
        return ["### " + t("Match void"), t("A manager decided that it counts for nobody.")]
    outcome = stored.match.outcome
    assert outcome
    how = _how(t, stored, outcome)
    winner = words.player(t, stored, outcome.winner)
    if stored.status is Status.VOID and stored.tournament_id:
        return ["### " + t("{winner} wins by forfeit", winner=winner), how]
    if stored.status is Status.VOID:
        return ["### " + t("Match void"), how, t("It ended before both sides had moved.")]
    ratings = [
        f"{words.badged(t, stored, side)} **{new.rating}** ({new.change:+d})"
        for side in Side
        if (new := stored.seats[side].rating)
    ]
    progress = auto_level.ending(t, stored.sparring) if stored.sparring and not stored.given else []
    title = "### 🏆 " + t("{winner} wins", winner=winner)
    return [title, how, *ratings, *progress, *_rematch_wish(t, stored)]


def _rematch_wish(t: Language, stored: StoredMatch) -> list[str]:
    if not stored.rematch_asked:
        return []
    return [
        "🔁 "
        + t(
            "{player} has asked for a rematch.",
            player=words.player(t, stored, stored.rematch_asked[0]),
        )
    ]


def _afterwards(t: Language, stored: StoredMatch, computer_works: bool) -> Item | None:
    rematch = button(t("Rematch"), "rematch", stored.id, style=ButtonStyle.primary)
    finished = stored.status is Status.FINISHED
    at_a_level = stored.computer and stored.people and not stored.sparring
    return row(
        board.next_level(t, stored) if stored.teams and finished and computer_works else None,
        rematch if rematches.possible(stored, computer_works) else None,
        button(t("Replay"), "replay", stored.id) if finished else None,
        button(t("Review"), "review", stored.id) if finished and computer_works else None,
        button(t("Auto level"), "play-auto")
        if at_a_level and finished and computer_works
        else None,
    )
