"""A finished match as an animation and a file, and what an import says of its record."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial

from discord import ButtonStyle, ui

from bot.chat import words
from bot.chat.board.hooks import Shown
from bot.chat.inputs import Field, text_box
from bot.chat.page import (
    Item,
    Page,
    Upload,
    button,
    card,
    download,
    literal,
    picture,
    row,
    shorten,
    text,
)
from bot.features.analysis.imports import Imported
from bot.features.analysis.replays import Replay
from bot.i18n import N_, Language
from rendering import Look, replay_gif
from rules import Side
from rules.records import BrokenRecord, Flaw, write_match
from storage.replays import Source
from storage.stored_match import Status, StoredMatch
from storage.values import Terms

_FLAWS = {
    Flaw.HEADER: N_("the header {token} is unreadable, or contradicts the rest of the record"),
    Flaw.UNREADABLE: N_("{token} is not a turn: steps are digits from 0 (up) clockwise to 7"),
    Flaw.ILLEGAL_STEP: N_("{token} ends in an illegal step"),
    Flaw.NUMBERING: N_("the move number {token} does not fit: a step may be missing or wrong"),
    Flaw.SPACING: N_("{token} is not one whole turn: a step or a space may be missing or wrong"),
    Flaw.RESULT: N_("the result {token} does not fit the game (0-1 means that White won)"),
    Flaw.SERIES: N_("it does not continue the match of the games before it"),
}


def player(t: Language, replay: Replay, side: Side) -> str:
    if replay.stored:
        return words.badged(t, replay.stored, side)
    name = replay.names[side]
    return f"{words.BADGES[side]} {t(words.SIDES[side]) if name in ('', '?') else literal(name)}"


def heading(t: Language, replay: Replay, game: int | None = None) -> list[str]:
    first, second = (player(t, replay, side) for side in Side)
    details = [
        f"#{replay.id}" if replay.stored else t("Imported"),
        words.terms(t, Terms(replay.match.pitch, replay.match.series), pace=False),
    ]
    if replay.given_turns:
        details.append(t("played on from a position"))
    if game and len(replay.games) > 1:
        details.append(t("Game {number}", number=game))
    lines = [t("{first} vs {second}", first=first, second=second), "-# " + " · ".join(details)]
    if replay.stands_in:
        lines.append(
            t("You have no finished match yet, so this is the last game that you imported.")
        )
    return lines


def result(t: Language, replay: Replay) -> str:
    stored, outcome = replay.stored, replay.match.outcome
    if stored and not stored.result:
        return f"{t('Match void')} · {words.ending(t, stored)}"
    if not outcome:
        return t("The record stops here, with no result.")
    wins = "🏆 " + t("{winner} wins", winner=player(t, replay, outcome.winner))
    if stored:
        return f"{wins} · {words.ending(t, stored)}"
    # Most records do not say why a game stopped early.
    return f"{wins} · {t(words.ENDINGS[outcome.termination])}" if replay.ending_known else wins


def animation(t: Language, replay: Replay, tags: Mapping[str, str], can_review: bool) -> Page:
    steps = sum(len(game.steps) for game in replay.games)
    gif = Upload(
        "replay.gif",
        partial(replay_gif, replay.games, Look(replay.look)),
        t.plural("A replay of {n} step.", "A replay of {n} steps.", steps),
        slow=True,
    )
    record = Upload(
        f"paper-soccer-{replay.id}.txt",
        lambda: (replay.record or write_match(replay.match, tags)).encode(),
        slow=True,
    )
    return card(
        text(*heading(t, replay)),
        picture(gif),
        text(result(t, replay)),
        download(record),
        row(
            button(t("Turn by turn"), "viewer", *replay.key, 1, 1, style=ButtonStyle.primary),
            button(t("Review"), "review-game", *replay.key, len(replay.games))
            if can_review
            else None,
        ),
        colour=words.GREEN,
        uploads=[gif, record],
    )


def replay_button(shown: Shown) -> Item | None:
    finished = shown.stored.status is Status.FINISHED
    return button(shown.t("Replay"), "replay", shown.stored.id) if finished else None


def newer_import(t: Language, import_id: int) -> Page:
    return card(
        text(t("That is your last match. You have imported a game since.")),
        row(button(t("Open the import"), "animation", Source.IMPORT, import_id)),
    )


def record_box(t: Language, game: int) -> ui.Modal:
    hint = t("Paste a record from kurnik or PlayOK, or only its moves")
    example = "1. 2 0 2. 53 4"
    record = Field("record", t("The record"), hint, example, max_length=4000, paragraph=True)
    return text_box(t("Import a game"), "pasted", game, fields=[record])


def broken_record(t: Language, error: BrokenRecord) -> str:
    if error.flaw is Flaw.TOO_MANY:
        return t("That file has too many games or lines. Put your game in a smaller one.")
    if error.flaw is Flaw.NOT_TEXT:
        return t("That file is not text, or is damaged. Save it again as UTF-8.")
    if error.flaw not in _FLAWS:
        return t("I found no game in that. Moves look like `1. 2 0 2. 53 4`.")
    cause = t(_FLAWS[error.flaw], token=literal(error.token))
    if error.obstacle:
        cause += f" ({words.obstacle(t, error.obstacle)})"
    if error.turn:
        return t(
            "Game {game}, turn {turn}: {cause}.", game=error.game, turn=error.turn, cause=cause
        )
    return t("Game {game}: {cause}.", game=error.game, cause=cause)


def import_notes(t: Language, imported: Imported, number: int) -> list[str]:
    notes = []
    if imported.games > len(imported.replay.match.games):
        notes.append(
            t(
                "This is game {number} of {games}. The `game` option of `/import` opens another.",
                number=number,
                games=imported.games,
            )
        )
    if imported.broken:
        notes.append(f"⚠️ {broken_record(t, imported.broken)}")
    return notes


def plain(t: Language, user_id: int, stored: StoredMatch) -> str:
    """A finished match in one line without markup, for autocomplete."""
    assert stored.result
    parts = (
        f"#{stored.id}",
        t("Won") if stored.result.winner is stored.side_of(user_id) else t("Lost"),
        words.ending(t, stored),
        stored.computer and words.player(t, stored, stored.computer),
        f"{datetime.fromtimestamp(stored.ended_at or 0, UTC):%Y-%m-%d %H:%M} UTC",
    )
    return shorten(" · ".join(filter(None, parts)), 100)
