"""Cuts text into games: the headers, moves and result of each, not yet checked by the rules."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rules.records.moves import MAX_TOKENS
from rules.records.plain_tags import split_line
from rules.records.prose import find_moves, strip_markup, strip_remark
from rules.records.tags import ANY_NAME, MAX_VALUE, QUOTES, RULE_NAMES, TAG, read_tag

# What each piece of text costs to read, relative to a header.
_TAG_WORK, _RESULT_WORK, _LINE_WORK, _NAME_WORK = 1, 3, 4, 8
_CHARACTERS_PER_WORK = 3
_MAX_TAGS = 200
# A longer line is read in pieces, which bounds the time and memory of each search.
_LINE = re.compile(r"\S[^\n]{0,49999}")
_WHOLE_GAMES = re.compile(r".*\s(?:0-1|1-0|\*)(?=\s)")
_RESULT = re.compile(
    r"(?=[01*])(?:(?<![\w.:/-])(?:0\s*+[-:]\s*+1|1\s*+[-:]\s*+0|1/2\s*+-\s*+1/2)(?![\w:/-])"
    r"|(?<!\S)\*(?!\S)"
    # A dropped line end glues the result to the last turn.
    r"|(?<=[0-7])(?:0-1|1-0)$)"
)
_RESULT_LABEL = re.compile(r"\W*+(?:(?:result|wynik)\W*+)?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19[0-9]|20[0-3])[0-9]")
_OPENING = re.compile(r"\s*+1\s*+[.)]")
_NUMBER = re.compile(r"[0-9]\s*+[.)]")
_DAMAGED_TAG = re.compile(
    rf'\[\s*+(?:\w++\s++"|(?:{ANY_NAME})(?:\s*+[:={QUOTES}]|\s++[0-9]))'
    rf"|\[\s*+(?:{'|'.join(RULE_NAMES)})\s++\w++\s*+$"
    rf"|\b(?:{ANY_NAME})\s*+[{QUOTES}][^\]]{{0,40}}\]",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Draft:
    """One game's text. `lines` are its moves; `bad_header` is the first that made no sense.

    `descriptions` are headers without brackets that change nothing in the game, as `White: Ann`.
    They could be a title or chat, so they make no game by themselves and give way to `tags`.
    """

    tags: dict[str, str] = field(default_factory=dict)
    descriptions: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    result: str = ""
    bad_header: str = ""
    numbered: bool = False
    plain_result: bool = False

    @property
    def has_headers(self) -> bool:
        return bool(self.tags or self.bad_header)

    @property
    def under_way(self) -> bool:
        return bool(self.lines) and not self.is_title

    @property
    def is_title(self) -> bool:
        """Whether this, standing above another game, is only a line such as `2014` or `Day 3 1`."""
        if self.has_headers or self.numbered or self.result or len(self.lines) != 1:
            return False
        line = self.lines[0].strip()
        if line[0].isdigit():
            return len(line) <= 9 and len(line.split()) <= 2
        return len(line) <= 40


def split_games(text: str, spend: Callable[[int], None] = lambda work: None) -> Iterator[Draft]:
    """`spend` is told the cost of each piece before it is read, and may raise to stop there."""
    splitter = _Splitter(spend)
    done = 0
    for found in TAG.finditer(text):
        spend(_TAG_WORK)
        if tag := read_tag(found):
            yield from splitter.add_text(text, done, found.start())
            yield from splitter.add_tag(*tag)
            done = found.end()
    yield from splitter.add_text(text, done, len(text))
    yield from splitter.end()


class _Splitter:
    """Gathers one draft at a time. Each method yields the drafts that it completes."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self._draft = Draft()
        # Held back, since headers at the end of the text may still belong to it.
        self._previous: Draft | None = None
        # Descriptions below some moves, until it is clear whether another game follows.
        self._waiting: dict[str, str] = {}
        self._after_gap = False
        self._after_result = False
        self._interruption = ""

    def end(self) -> Iterator[Draft]:
        draft, previous = self._draft, self._previous
        draft.descriptions = self._waiting | draft.descriptions
        if previous and _is_footer(draft, previous):
            previous.tags |= draft.tags
            previous.descriptions = draft.descriptions | previous.descriptions
        # A lone number below the last game is a page number or a year.
        elif not (previous and draft.is_title and draft.lines[0].strip().isdigit()):
            yield from self._finish()
        if self._previous:
            yield self._previous

    def _finish(self) -> Iterator[Draft]:
        draft, self._draft = self._draft, Draft(descriptions=self._waiting)
        self._waiting, self._interruption = {}, ""
        if draft.has_headers or draft.lines:
            if self._previous:
                yield self._previous
            self._previous = draft

    def add_tag(self, name: str, value: str) -> Iterator[Draft]:
        # A game with neither moves nor a result ends where its headers start over.
        starts_over = name in self._draft.tags and (self._after_gap or name == "Event")
        if self._draft.lines or starts_over:
            yield from self._next_game()
        draft = self._draft
        too_much = len(draft.tags) >= _MAX_TAGS or len(value) > MAX_VALUE
        if too_much or draft.tags.setdefault(name, value) != value:
            draft.bad_header = draft.bad_header or f'{name} "{value}"'

    def add_text(self, text: str, start: int, end: int) -> Iterator[Draft]:
        self._after_gap = text.count("\n", start, end) > 1
        while found := _LINE.search(text, start, end):
            if text.count("\n", start, found.start()) > 1:
                self._after_result = False
            line = found[0]
            if found.end() < end and text[found.end()] != "\n":
                line = games[0] if (games := _WHOLE_GAMES.match(line)) else line
            start = found.start() + len(line)
            yield from self._add_line(line)

    def _add_line(self, line: str) -> Iterator[Draft]:
        has_brackets = "[" in line or "]" in line
        # These marks set off the slow searches for headers.
        if has_brackets or ":" in line or "=" in line:
            self._spend(len(line) // _CHARACTERS_PER_WORK)
        if has_brackets and (damaged := _DAMAGED_TAG.search(line)):
            if self._draft.lines:
                yield from self._next_game()
            self._draft.bad_header = self._draft.bad_header or line[damaged.start() :].strip()
        for name, text in split_line(line, lambda: self._spend(_NAME_WORK)):
            self._spend(_LINE_WORK)
            if not name:
                yield from self._add_moves_and_results(strip_markup(text))
            elif name == "Result":
                yield from self._add_plain_result(text)
            elif name in RULE_NAMES:
                yield from self.add_tag(name, text)
            else:
                yield from self._add_description(name, text)

    def _add_plain_result(self, result: str) -> Iterator[Draft]:
        """`Result: 0-1` may stand above its game or below it."""
        draft, previous = self._draft, self._previous
        below_a_year = draft.is_title and _YEAR.fullmatch(draft.lines[0].strip())
        if draft.lines and not draft.plain_result and not below_a_year:
            draft.result = result
            yield from self._finish()
            return
        repeats = previous and previous.result == result and not previous.plain_result
        if not (repeats and self._after_result and not draft.has_headers):
            yield from self.add_tag("Result", result)
            self._draft.plain_result = True

    def _add_description(self, name: str, value: str) -> Iterator[Draft]:
        if self._draft.lines and name in self._draft.descriptions:
            yield from self._next_game()
        (self._waiting if self._draft.lines else self._draft.descriptions)[name] = value

    def _add_moves_and_results(self, line: str) -> Iterator[Draft]:
        done = 0
        if "-" in line or ":" in line or "*" in line:
            for result in _RESULT.finditer(line):
                self._spend(_RESULT_WORK)
                yield from self._add_moves(line[done : result.start()], result[0])
                done = result.end()
        if done < len(line):
            yield from self._add_moves(line[done:], "")

    def _add_moves(self, text: str, result: str) -> Iterator[Draft]:
        draft = self._draft
        under_way = draft.under_way
        moves = find_moves(text, under_way=under_way or draft.has_headers) if text else ""
        if result and not moves and not _RESULT_LABEL.fullmatch(text):
            if not under_way:
                return
            # Whatever stands between the moves and their result may be a mistyped turn.
            moves = text
        if moves:
            if draft.lines and _OPENING.match(moves):
                yield from self._next_game()
        elif draft.lines and len(words := text.split(maxsplit=1)) == 1 and words[0].isalnum():
            self._interruption = text
        # A lone word is a remark below a game, but inside one it may be a mistyped turn.
        if self._interruption and (moves or result):
            self._draft.lines.append(self._interruption)
            self._interruption = ""
        if moves and len(self._draft.lines) < MAX_TOKENS:
            self._draft.lines.append(moves if result else strip_remark(moves))
            self._draft.numbered = self._draft.numbered or bool(_NUMBER.search(moves))
        if self._waiting and (moves or result):
            self._draft.descriptions = self._waiting | self._draft.descriptions
            self._waiting = {}
        if result:
            self._draft.result, self._after_result = result, True
            yield from self._finish()

    def _next_game(self) -> Iterator[Draft]:
        if self._draft.is_title:
            self._draft = Draft(descriptions=self._draft.descriptions | self._waiting)
            self._waiting, self._interruption = {}, ""
        else:
            yield from self._finish()


def _is_footer(draft: Draft, game: Draft) -> bool:
    """Whether the last draft is only headers that add to the game above them."""
    if draft.lines or draft.bad_header or "Event" in draft.tags:
        return False
    return all(game.tags.get(name, value) == value for name, value in draft.tags.items())
