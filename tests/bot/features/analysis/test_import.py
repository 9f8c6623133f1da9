"""/import and the command line with files as people have them, large ones too."""

import json
import subprocess
import sys

import pytest

from bot.core import limits
from rules import Match, Series
from rules.records import read_records, write_match
from tests.support.club import private_text, text

LIMIT = limits.IMPORT_MEBIBYTES * 2**20


async def bring(club, record, **options):
    return await club.slash(club.ann, "import", file=("games.txt", record.encode()), **options)


async def saved_again(club, record):
    """What the animation says, and the file that comes with it."""
    viewer = (await bring(club, record)).response
    animation = (await club.press(club.ann, viewer, "Animation")).response
    (file,) = [each for each in animation.attachments if each.filename.endswith(".txt")]
    return text(animation), (await file.read()).decode()


async def test_slashes_and_plain_headers_can_be_typed(club):
    viewer = (await club.slash(club.ann, "import", text="0/0/0/0/17")).response
    assert "Blue wins · goal" in text(viewer)
    typed = "White: kot KickOff: Black Result: 1-0 2/0/53"
    viewer = (await club.slash(club.ann, "import", text=typed)).response
    assert "`kot` vs" in text(viewer)
    assert "Orange wins" in text(viewer)
    assert '`KickOff "red"`' in private_text(await bring(club, "KickOff: red\n2 0"))


async def test_an_import_is_saved_again_as_it_came(club):
    tags = {"Event": "Cup", "Date": "2014.09.22", "TimeControl": "180+3", "WhiteElo": "1200"}
    record = write_match(Match.from_notation("2 0 53").time_out(), tags)
    shown, saved = await saved_again(club, record)
    assert saved == record
    assert "Blue wins · " in shown


async def test_each_game_of_a_series_keeps_its_own_date(club):
    match = Match.from_notation("000017/44", series=Series.BEST_OF_3)
    record = write_match(match, {"Date": "2014.09.23"}).replace("09.23", "09.22", 1)
    assert (await saved_again(club, record))[1] == record


async def test_no_termination_is_invented(club):
    shown, saved = await saved_again(club, "1. 2 0 2. 53 0-1")
    assert "Termination" not in saved
    assert shown.endswith("Blue wins")


async def test_only_ordinary_headers_are_stored_and_only_so_much_of_each(club):
    await bring(club, f'[Event "{"e" * 500}"][White "{"w" * 500}"][Email "ann@example.org"] 2 0')
    [(stored,)] = club.sql("SELECT record FROM imports")
    [record] = read_records(stored)
    assert (record.tags["Event"], record.tags["White"]) == ("e" * 80, "w" * 40)
    assert "example.org" not in stored


async def test_the_last_game_of_a_full_file_opens(club):
    tags = {"Event": "e" * 80, "Site": "s" * 500, "White": "kot"}
    game = write_match(Match.from_notation("0 0 0 0 17"), tags)
    count = LIMIT // len(game)
    assert count > 2000
    shown = private_text(
        await bring(club, game * (count - 1) + game.replace("kot", "lis"), game=count)
    )
    assert f"game {count} of {count}" in shown
    assert "`lis` vs" in shown


async def test_half_a_million_games_are_refused(club):
    assert "too many games or lines" in private_text(await bring(club, "0 *\n" * (LIMIT // 4)))
    assert club.sql("SELECT * FROM imports") == []


@pytest.mark.parametrize("arguments", [["read", "-"], ["check"]])
def test_the_command_line_reads_slashes(arguments):
    command = [sys.executable, "-m", "bot", *arguments]
    result = subprocess.run(command, input=b"0/0/0/0/17\n", capture_output=True, check=True)
    assert json.loads(result.stdout)["winner"] == "first"
