"""Cuts text into games: the headers, moves and result of each, not yet checked by the rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.records.prose import find_moves, strip_markup, strip_remark
from rules.records.tags import QUOTES, RULE_NAMES, TAG, read_tag, spell

_LINE = re.compile(r"[^\n]+")
_RESULT = re.compile(
    r"(?<![\w.:/-])(?:0\s*+[-:]\s*+1|1\s*+[-:]\s*+0|1/2\s*+-\s*+1/2)(?![\w:/-])"
    r"|(?<!\S)\*(?!\S)"
    # A dropped line end glues the result to the last turn.
    r"|(?<=[0-7])(?:0-1|1-0)$"
)
_RESULT_LABEL = re.compile(r"\W*+(?:(?:result|wynik)\W*+)?", re.IGNORECASE)
_OPENING = re.compile(r"\s*+1\s*+[.)]")
_NUMBER = re.compile(r"[0-9]\s*+[.)]")
_RULES = "|".join(RULE_NAMES)
_DAMAGED_TAG = re.compile(
    rf'\[\s*+(?:\w++\s++"|(?:{_RULES})\s++[0-9])|\b(?:{_RULES}|Result)\s*+[{QUOTES}][^\]]{{0,40}}\]',
    re.IGNORECASE,
)
_PLAIN_TAG = re.compile(
    r"(pitch|goal|crossing|result)\s*+[:=]?\s*+([0-9]++\s*+[x×]\s*+[0-9]++|[24]|yes|no|0-1|1-0)",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Draft:
    """One game's text. `lines` are its moves; `bad_header` is the first that made no sense."""

    tags: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    result: str = ""
    bad_header: str = ""
    numbered: bool = False

    @property
    def has_headers(self) -> bool:
        return bool(self.tags or self.bad_header)

    @property
    def is_title(self) -> bool:
        """Whether this, standing above another game, is only a line such as `2014` or `Day 3 1`."""
        if self.has_headers or self.numbered or self.result or len(self.lines) != 1:
            return False
        line = self.lines[0].strip()
        if line[0].isdigit():
            return len(line) <= 9 and len(line.split()) <= 2
        return len(line) <= 40


def split_games(text: str) -> Iterator[Draft]:
    splitter = _Splitter()
    done = 0
    for found in TAG.finditer(text):
        if tag := read_tag(found):
            yield from splitter.add_text(text, done, found.start())
            yield from splitter.add_tag(*tag)
            done = found.end()
    yield from splitter.add_text(text, done, len(text))
    yield from splitter.end()


class _Splitter:
    """Gathers one draft at a time. Each method yields the drafts that it completes."""

    def __init__(self) -> None:
        self._draft = Draft()
        self._after_gap = False
        self._interruption = ""
        self._found_a_game = False

    def end(self) -> Iterator[Draft]:
        # A lone number below the last game is a page number or a year.
        draft = self._draft
        if not (self._found_a_game and draft.is_title and draft.lines[0].strip().isdigit()):
            yield from self._finish()

    def _finish(self) -> Iterator[Draft]:
        draft, self._draft = self._draft, Draft()
        self._interruption = ""
        if draft.has_headers or draft.lines:
            self._found_a_game = True
            yield draft

    def add_tag(self, name: str, value: str) -> Iterator[Draft]:
        tags = self._draft.tags
        # A game with neither moves nor a result ends where its headers start over.
        starts_over = name in tags and (self._after_gap or name == "Event")
        if self._draft.lines or starts_over:
            yield from self._next_game()
        if self._draft.tags.setdefault(name, value) != value:
            self._draft.bad_header = self._draft.bad_header or f'{name} "{value}"'

    def add_text(self, text: str, start: int, end: int) -> Iterator[Draft]:
        self._after_gap = text.count("\n", start, end) > 1
        for line in _LINE.finditer(text, start, end):
            yield from self._add_line(line[0])

    def _add_line(self, line: str) -> Iterator[Draft]:
        if damaged := _DAMAGED_TAG.search(line):
            if self._draft.lines:
                yield from self._next_game()
            self._draft.bad_header = self._draft.bad_header or line[damaged.start() :].strip()
        line = strip_markup(line)
        if (tag := _PLAIN_TAG.fullmatch(line)) and not self._draft.lines:
            name = spell(tag[1])
            if name != "Result" or self._draft.has_headers:
                yield from self.add_tag(name, tag[2])
                return
        done = 0
        for result in _RESULT.finditer(line):
            yield from self._add_moves(line[done : result.start()], result[0])
            done = result.end()
        yield from self._add_moves(line[done:], "")

    def _add_moves(self, text: str, result: str) -> Iterator[Draft]:
        draft = self._draft
        under_way = bool(draft.lines) and not draft.is_title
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
        if moves:
            self._draft.lines.append(moves if result else strip_remark(moves))
            self._draft.numbered = self._draft.numbered or bool(_NUMBER.search(moves))
        if result:
            self._draft.result = result
            yield from self._finish()

    def _next_game(self) -> Iterator[Draft]:
        if self._draft.is_title:
            self._draft = Draft()
        yield from self._finish()
