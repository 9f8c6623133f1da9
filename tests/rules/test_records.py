import csv
import pickle
import random
import re

import pytest

from rules import Game, Match, Obstacle, Pitch, Position, Series, Side, Termination
from rules.records import (
    MAX_RECORD_BYTES,
    BrokenRecord,
    Flaw,
    Record,
    read_records,
    scan_records,
    select_records,
    to_match,
    write_match,
    write_records,
)

MOVES = "2 0 53 4 7 4 161"
NUMBERED = "1. 2 0 2. 53 4 3. 7 4 4. 161"
CLEAN = f'[Event "?"]\n[White "Łucja"]\n[Result "0-1"]\n\n{NUMBERED} 0-1\n\n'
GOAL = "1. 0 0 2. 0 0 3. 0 0"


def random_match(rng):
    pitch = Pitch(
        rng.choice([6, 8, 16]), rng.choice([6, 10]), rng.choice([2, 4]), rng.random() < 0.5
    )
    start = Position.kick_off(pitch, rng.choice(list(Side)))
    match = Match(rng.choice(list(Series)), (Game(start),))
    for _ in range(rng.choice([0, 1, 9, 60, 150, 2000])):
        if match.outcome:
            return match
        match = match.play_turn([rng.choice(match.game.position.legal_steps)])
    if match.outcome:
        return match
    return rng.choice([match, match.time_out(), *map(match.resign, Side)])


def test_every_match_reads_back_whole_and_game_by_game():
    rng = random.Random(1)
    for _ in range(250):
        match = random_match(rng)
        text = write_match(match)
        assert to_match(read_records(text.encode())) == match
        assert write_records(list(read_records(text))) == text
        assert to_match(read_records(" ".join(text.split()))) == match
        assert to_match(read_records(text.replace("\r\n", "").upper())) == match
        for game, part in zip(match.games, text.split("[Event")[1:], strict=True):
            [record] = read_records("[Event" + part)
            assert record.game == game
            assert to_match([record]).games[0] == game


def test_the_written_form_of_a_series():
    match = Match.from_notation("000000/22", series=Series.BEST_OF_3_KEEP_LINES).time_out()
    second = write_match(match, {"White": "Ann"}).split("\r\n\r\n")[2:4]
    lines = "".join(second).replace("\r\n", "")
    assert lines.startswith('[Event "?"][Site "?"][Date "????.??.??"][Round "2"][Black "?"]')
    assert '[White "Ann"][Result "0-1"][KickOff "Black"][KeptLines "' in lines
    assert lines.endswith('[Termination "timeout"]1... 2 2. 2 0-1')


def test_kept_lines_keep_their_meaning():
    [record] = read_records('[KeptLines "5"] *')
    assert set(record.game.start.lines) == {((0, 0), (1, 1)), ((0, 1), (1, 1))}


@pytest.mark.parametrize(
    "name", ['x"]\r\n[Result "1-0"]\n1. 4 *', "```", "\\u0041\\", " “Żó” 🎉\u2028\0\U000e0001", ""]
)
def test_names_stay_text(name):
    match = Match.from_notation("20")
    text = write_match(match, {"White": name, "result": "1-0", "pitch": "6x8"})
    [record] = read_records(text.encode())
    assert (record.tags["White"], to_match([record])) == (name, match)
    assert ("`" in text, text.count("["), len(text.splitlines())) == (False, 7, 10)


def test_a_header_name_cannot_forge_a_header():
    with pytest.raises(ValueError, match="not a header name"):
        write_match(Match.new(), {'A "b"]\n[Pitch': "6x8"})


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1250"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace(" ", " \xa0\t"),
        CLEAN.replace("\n", " "),
        CLEAN.replace(". ", "."),
        CLEAN.replace(' "', " „").replace('"', "”").replace("-", "–"),
        CLEAN.replace('"', "").lower(),
        CLEAN.replace("53", "5\n3").replace("161", "16\n1"),
        f"```pgn\n{CLEAN}```\ngg, 2 more?",
        f"{CLEAN}2014",
        "> " + CLEAN.replace("\n", "\n> "),
        *(
            f"{title}\n{game}"
            for title in ["Game 3 of 5", "2014", "22.09.2014", "Ann 1-0 Bob", "1. Final", "[Cup 2]"]
            for game in [CLEAN, f"{NUMBERED} 0-1"]
        ),
        f"Ann — Today at 12:30\n{MOVES}\nResult: 0-1",
        f"look at game 2 ```{NUMBERED} 0 - 1``` nice",
        f"my game: {MOVES} 0:1.",
        f'"{MOVES.replace(" ", ", ")} 0-1"',
        "1. 2 02. 53 43. 7 4 4. 1610-1",
        "1) 2 2) 0 3) 53 4) 4 5) 7 6) 4 7) 161 0-1",
        "2053474161 0-1",
        "2/0/53/4/7/4/161/0-1",
        "2 / 0 / 53 / 4 /\n7 / 4 / 161 0-1",
        "1. 2/0 2. 53/4 3. 7/4 4. 161 0-1",
        "see https://example.org/1/2/3/4\nmy game: /2/0/53/4/7/4/161/ 0-1",
        f"Result: 0-1\n{MOVES}",
        f"2014\nResult: 0-1\n{MOVES}",
        f"{MOVES}\nResult: White wins",
        f"{MOVES}\nResult: 0-1 (gave up)",
        f'{MOVES}\n[Result "0-1"]',
        f"{MOVES} 0-1\nResult: 0-1\nDate: yesterday",
        f"Round 1\nWhite wins again\nGoal!\nEvent: Cup\n\n{CLEAN}",
        f"Round 1: {MOVES} 0-1",
        f"[Goal of the year]\n[Black to move]\n{CLEAN}1200/1300",
        "2/0/53/4/7\n4/161\n0-1",
        f"White: {MOVES} 0-1",
        f"what a goal: {MOVES} 0-1",
        f"Goal: {NUMBERED} 0-1",
        "1. 2 0\nWhite: hmm\n2. 53 4 3. 7 4 4. 161 0-1",
        *(
            f"{title}\n{CLEAN}"
            for title in [
                "22/09/2014",
                "2014/09/22",
                "22/09/14",
                "2014/15",
                "1/8 final",
                "Game 1/3",
            ]
        ),
        "2 0 5 3 4 7 4 1 6 1 0-1",
    ],
)
def test_a_record_as_people_save_it(text):
    [record] = read_records(text)
    assert (record.game.notation, record.winner, record.termination) == (MOVES, Side.FIRST, None)
    assert record.game.mid_turn


@pytest.mark.parametrize("moves", [MOVES, NUMBERED])
@pytest.mark.parametrize("form", ["{}", "{}.", "{} *", "{} what now?", "Game 1\n{}\nthanks"])
def test_moves_without_a_result(moves, form):
    [record] = read_records(form.format(moves))
    assert (record.game.notation, record.winner) == (MOVES, None)


@pytest.mark.parametrize(
    "text", ["0/0/0/0/17", "0/0/0/0/17/", "0 / 0 / 0 / 0 / 17", "0/0/\n0/0/17"]
)
def test_turns_with_slashes_between(text):
    [record] = read_records(text)
    assert (record.game.notation, record.winner) == ("0 0 0 0 17", Side.FIRST)
    assert Game.from_notation(text) == record.game


def test_a_slash_in_a_match_still_ends_a_game():
    match = Match.from_notation("000017/44", series=Series.BEST_OF_3)
    assert [game.notation for game in match.games] == ["0 0 0 0 17", "4 4"]


HEADERS = {
    "Event": "Autumn Cup",
    "Site": "kurnik.pl",
    "Date": "2014.09.22",
    "Time": "12:30:05",
    "Round": "2",
    "White": "ann_1",
    "Black": "Bob O'Neil",
    "WhiteElo": "1200",
    "BlackElo": "1310",
    "TimeControl": "180+3",
    "Result": "0-1",
    "Pitch": "10 x 14",
    "Width": "14",
    "Goal": "4",
    "Crossing": "false",
    "Series": "best-of-3-keep-lines",
    "KickOff": "Black",
    "KeptLines": "5a",
    "Termination": "time forfeit",
}
SPELLINGS = ['[{} "{}"]', "[{} {}]", "[{}: {}]", "[{}={}]", "[ {} „{}” ]", "{}: {}", "{}:{}"]
SPELLINGS += ["{} = {}", "{} {}", '{} "{}"', "**{}:** {}", "> {}: `{}`", "- {}: {},"]
NAME_STYLES = [
    str,
    str.lower,
    str.upper,
    *(lambda name, gap=gap: re.sub("(?<=[a-z])(?=[A-Z])", gap, name) for gap in " -_"),
]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("style", NAME_STYLES)
def test_every_header_works_in_every_spelling(spelling, style):
    headers = [spelling.format(style(name), value) for name, value in HEADERS.items()]
    first, second = read_records("\n".join([*headers, "2 0", *headers[::-1], "2 0"]))
    assert first == second
    assert first.tags == HEADERS
    assert first.game.pitch == Pitch(14, 10, 4, crossing=False)
    assert (first.game.start.to_move, len(first.game.start.lines)) == (Side.SECOND, 4)
    assert (first.winner, first.termination) == (Side.FIRST, Termination.TIMEOUT)
    assert first.series is Series.BEST_OF_3_KEEP_LINES


@pytest.mark.parametrize("moves", ["1... 2 2. 0", "2/0"])
@pytest.mark.parametrize("gap", [" ", ", "])
def test_plain_headers_on_one_line_with_the_moves(gap, moves):
    headers = [f"{name}: {value}" for name, value in HEADERS.items()]
    [record] = read_records(gap.join([*headers, moves]))
    assert (record.tags, record.game.notation) == (HEADERS, "2 0")


@pytest.mark.parametrize("spelling", ['[{} "{}"]', "[{} {}]", "{}: {}", '{} "{}"', "[{}: {}"])
@pytest.mark.parametrize(
    "name", ["Pitch", "Width", "Goal", "Crossing", "Series", "KickOff", "KeptLines"]
)
@pytest.mark.parametrize("value", ["no idea", "-?"])
def test_a_bad_value_is_refused_by_its_headers_name(spelling, name, value):
    [broken] = scan_records(spelling.format(name, value) + "\n2 0")
    assert broken.flaw is Flaw.HEADER
    assert name in broken.token


@pytest.mark.parametrize(
    "game",
    [
        "Result: {0}\n2 0\n",
        "2 0\nResult: {0}\n",
        "2 0 {0}\nResult: {0}\n",
        "Result: {0}\n2 0 {0}\n",
    ],
)
def test_a_plain_result_belongs_to_its_own_game(game):
    records = list(read_records("".join(map(game.format, ["0-1", "0-1", "1-0", "0-1"]))))
    assert [record.game.notation for record in records] == ["2 0"] * 4
    assert [record.winner for record in records] == ["first", "first", "second", "first"]


def test_headers_below_the_last_game_belong_to_it():
    [record] = read_records("2 0\nResult: 0-1\nTermination: timeout\nWhite: Ann")
    assert record.game.notation == "2 0"
    assert (record.termination, record.tags["White"]) == (Termination.TIMEOUT, "Ann")


@pytest.mark.parametrize("control", ["180+3", "300", "40/9000:3600", "1/86400", "-", "*180"])
def test_a_time_control_is_written_and_read_back(control):
    text = write_match(Match.from_notation("20"), {"TimeControl": control})
    assert f'[TimeControl "{control}"]' in text
    assert next(read_records(text)).tags["TimeControl"] == control


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("2 0 0-1", None),
        ('[Termination "Time forfeit"] 2 0 0-1', "timeout"),
        ('[Termination "resigned"] 2 0 0-1', "resignation"),
        ('[Termination "abandoned"] 2 0 0-1', "abandoned"),
        ('[Termination "goal"] 0 0 0 0 17', "goal"),
        ("0 0 0 0 17", None),
    ],
)
def test_a_record_is_saved_with_the_termination_that_it_gave(text, saved):
    [record] = read_records(text)
    [again] = read_records(write_records([record]))
    assert again.tags.get("Termination") == saved
    assert (again.game, again.winner, again.termination) == (
        record.game,
        "first",
        record.termination,
    )


def test_a_selection_counts_every_game_and_replays_the_chosen():
    text = f"{CLEAN}1. 2 6 *\n{GOAL}\n{CLEAN}"
    everything = list(scan_records(text))
    games, total = select_records(text, {2, 3, 9})
    assert (list(games), total) == ([2, 3], 4)
    assert (str(games[2]), games[3]) == (str(everything[1]), everything[2])


def test_a_selection_stops_when_it_is_cancelled():
    answers = iter([False] * 10 + [True])
    with pytest.raises(InterruptedError):
        select_records(CLEAN * 100, {1}, answers.__next__)


def test_games_on_one_very_long_line_stay_whole():
    games, total = select_records(f"{NUMBERED} 0-1 " * 1700, range(1400, 1701))
    assert total == 1700
    assert {(record.game.notation, record.winner) for record in games.values()} == {
        (MOVES, "first")
    }


def test_the_moves_decide_a_finished_game():
    [record] = read_records(GOAL)
    assert (record.winner, record.termination) == (Side.FIRST, Termination.OWN_GOAL)


@pytest.mark.parametrize(
    ("text", "flaw", "turn", "token"),
    [
        ("1. 2 0 2. 51", Flaw.ILLEGAL_STEP, 3, "51"),
        (f"{GOAL} 4. 4", Flaw.ILLEGAL_STEP, 7, "4"),
        ("1. 2 0 2. 5x 4", Flaw.UNREADABLE, 3, "5x"),
        ("2 0 58 4", Flaw.UNREADABLE, 3, "58"),
        ("1. 2 0 2.\nS3 0-1", Flaw.UNREADABLE, 3, "S3"),
        ("1. 2 0\nx\n0-1", Flaw.UNREADABLE, 3, "x"),
        ("2 0 53\nO\n4", Flaw.UNREADABLE, 4, "O"),
        ("2/0/5x/4", Flaw.UNREADABLE, 3, "5x"),
        ("2/0/5/34", Flaw.SPACING, 3, "5"),
        ("1. 2 0 3. 7 4", Flaw.NUMBERING, 3, "3."),
        ("5. 2 0 6. 53 4", Flaw.NUMBERING, 1, "5."),
        ("2 0 5 34", Flaw.SPACING, 3, "5"),
        (f"{GOAL} 1-0", Flaw.RESULT, 6, "1-0"),
        ('[Result "0-1"] 1. 2 1-0', Flaw.RESULT, 1, "1-0"),
        ("1. 2 0 ½-½", Flaw.RESULT, None, "1/2-1/2"),
        ('[Pitch "7x9"] 1. 2', Flaw.HEADER, None, 'Pitch "7x9"'),
        ('[Pitch "6x8"\n1. 2', Flaw.HEADER, None, '[Pitch "6x8"'),
        ('[Goal "2"][Goal "4"] 1. 2', Flaw.HEADER, None, 'Goal "4"'),
        ('[Termination "goal"] 1. 2 0-1', Flaw.HEADER, None, 'Termination "goal"'),
    ],
)
def test_a_broken_game_is_named_and_the_others_are_read(text, flaw, turn, token):
    before, broken, after = scan_records(f"{CLEAN}{text}\n\n{CLEAN}")
    assert before == after == next(read_records(CLEAN))
    assert (broken.game, broken.flaw, broken.turn, broken.token) == (2, flaw, turn, token)


def test_reading_is_lazy_and_the_error_says_everything():
    records = read_records(CLEAN + "1. 2 6")
    assert next(records).tags["White"] == "Łucja"
    with pytest.raises(BrokenRecord) as caught:
        next(records)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.obstacle is Obstacle.LINE
    assert str(error) == "game 2, turn 2: '6' ends in an illegal step: that line is already drawn"


@pytest.mark.parametrize("text", ["", "hello", b"\x89PNG\r\n"])
def test_no_game(text):
    assert [broken.flaw for broken in scan_records(text)] == [Flaw.NO_GAME]


def test_the_size_limit():
    with pytest.raises(BrokenRecord, match="32 MiB"):
        read_records(bytes(MAX_RECORD_BYTES + 1))


def test_unrelated_games_are_not_a_match():
    with pytest.raises(BrokenRecord, match="game 2: it does not continue"):
        to_match(read_records(CLEAN * 2))


def test_any_input_gets_a_record_or_a_named_flaw():
    rng = random.Random(2)
    samples = [CLEAN, MOVES, *(write_match(random_match(rng)) for _ in range(12))]
    scraps = [*'0189.-*[]"\\\n :{`²٣\ud800', "1...", "0-1", '[Width "0"]', "9" * 5000, ""]
    kinds = set()
    for _ in range(1500):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 6)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 20]) :]
        for source in (text, rng.randbytes(40)):
            items = list(scan_records(source))
            assert items
            assert all(isinstance(item, Record) or len(str(item)) < 400 for item in items)
            kinds.update(getattr(item, "flaw", None) for item in items)
    assert kinds == {None, *Flaw} - {Flaw.TOO_LARGE, Flaw.TOO_MANY, Flaw.SERIES}


def test_kurnik_files_are_read_and_written_byte_for_byte(shared_data):
    data = (shared_data / "kurnik-records.txt").read_bytes()
    written = "".join(write_match(to_match([record]), record.tags) for record in read_records(data))
    assert "".join(write_records([record]) for record in read_records(data)).encode() == data
    assert written.replace('[Termination "resignation"]\r\n', "").encode() == data


def test_real_games(shared_data):
    with (shared_data / "kurnik-games.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[::8]
    results = {"first": "0-1", "second": "1-0"}
    text = "".join(f'[Event "?"]\n{row["moves"]} {results[row["winner"]]}\n' for row in rows)
    for row, record in zip(rows, read_records(text), strict=True):
        stopped = "stopped-mid-turn" if record.game.mid_turn else "stopped"
        read = (record.game.notation, record.winner, record.termination or stopped)
        assert read == (row["moves"], row["winner"], row["ending"])
