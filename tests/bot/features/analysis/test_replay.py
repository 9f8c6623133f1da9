"""/replay, the viewer and /import."""

import pytest

from bot.core import limits
from rules import Match, Pitch, Series, Side
from rules.records import read_records, to_match, write_match
from tests.support.club import FIRST_SCORES, buttons, menu_id, picture, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")

RECORD = write_match(Match.from_notation(FIRST_SCORES), {"White": "kot", "Black": "pies"})


async def exported(message):
    (file,) = [each for each in message.attachments if each.filename.endswith(".txt")]
    return list(read_records(await file.read()))


async def test_the_final_board_gives_an_animation_a_record_and_a_viewer(club):
    board = await club.win()
    await club.restart()
    replay = (await club.press(club.cat, board, "Replay")).response
    assert replay.ephemeral
    assert (await picture(replay, "replay.gif")).n_frames == 7
    (record,) = await exported(replay)
    assert (record.game.notation, record.winner) == (FIRST_SCORES, Side.FIRST)
    assert (record.tags["White"], record.tags["Black"]) == ("ann", "bob")

    viewer = (await club.press(club.cat, replay, "Turn by turn")).response
    assert viewer.ephemeral
    for key, expected in [("▶️", "Turn 2 of 5"), ("⏭️", "wins · goal"), ("◀️", "Turn 4 of 5")]:
        await club.press(club.cat, viewer, key)
        assert expected in text(viewer)
    await club.cat.select(viewer, ["3"], custom_id=menu_id(viewer))
    assert "2 from the top goal line" in viewer.attachments[0].description
    await club.press(club.cat, viewer, "⏮️")
    assert "Kick-off" in text(viewer)
    assert buttons(viewer)["◀️"]["disabled"]


async def test_a_resigned_series_on_a_variant_reads_back_exactly(club):
    options = {"pitch": "6x8", "goal": "4", "crossing": False, "series": "best-of-3-keep-lines"}
    await club.play(await club.start(**options), "0 0 0 0 0")
    await club.play(club.public()[-1], "2", club.bob, club.ann)
    await club.slash(club.ann, "resign")
    replay = (await club.slash(club.ann, "replay")).response
    assert not replay.ephemeral
    played = Match.from_notation("00000/2", Pitch(6, 8, 4, False), Series.BEST_OF_3_KEEP_LINES)
    assert to_match(await exported(replay)) == played.resign(Side.FIRST)

    file = ("match.txt", await replay.attachments[1].read())
    viewer = (await club.slash(club.cat, "import", file=file)).response
    await club.press(club.cat, viewer, "Game 2")
    assert "Turn 1 of 1" in text(viewer)


async def test_people_see_only_their_own_matches_and_this_chats(club):
    await club.win()
    other = club.env.create_guild("Elsewhere")
    channel = other.create_text_channel("general")
    ann, cat = (other.add_member(each.user) for each in (club.ann, club.cat))
    own = (await club.slash(ann, "replay", channel, match="1")).response
    assert own.ephemeral
    assert own.attachments
    refused = await club.slash(cat, "replay", channel, match="#1")
    assert "no match #1" in private_text(refused)
    for forged in ("viewer:match:1:1:1", "turn:match:1:1:1:on", "animation:match:1", "review:1"):
        assert "no match #1" in private_text(await club.forge(cat, refused.response, forged))


async def test_there_is_no_replay_of_nothing_or_of_a_running_match(club):
    assert "no finished match" in private_text(await club.slash(club.ann, "replay"))
    await club.start()
    assert "still being played" in private_text(await club.slash(club.ann, "replay", match="1"))
    assert "not a match's number" in private_text(await club.slash(club.ann, "replay", match="x"))
    await club.slash(club.ann, "resign")
    assert "before its first step" in private_text(await club.slash(club.ann, "replay", match="1"))


async def test_replay_alone_is_the_last_match_and_says_when_it_is_an_import(club):
    await club.slash(club.ann, "import", text="0 2")
    assert "last game that you imported" in private_text(await club.slash(club.ann, "replay"))
    await club.env.advance_time(5)
    await club.win()
    assert not (await club.slash(club.ann, "replay")).followups
    await club.env.advance_time(5)
    await club.slash(club.ann, "import", text="0 2 4")
    asked = await club.slash(club.ann, "replay")
    assert "#1" in text(asked.response)
    assert "imported a game since" in private_text(asked)
    opened = await club.press(club.ann, asked.followups[0], "Open the import")
    assert "Imported" in private_text(opened)


async def test_autocomplete_lists_own_finished_matches(club):
    await club.win()
    await club.win(club.cat, club.bob)
    (choice,) = await club.ann.autocomplete(club.channel, "replay", "match", "")
    assert choice["value"] == "1"
    assert choice["name"].startswith("#1 · Won · goal")


async def test_costly_commands_are_limited_each_minute(club):
    await club.win()
    for _ in range(limits.COSTLY_PER_MINUTE):
        assert (await club.slash(club.ann, "replay")).response.attachments
    assert "the limit is 20 a minute" in private_text(await club.slash(club.ann, "replay"))
    await club.env.advance_time(61)
    assert (await club.slash(club.ann, "replay")).response.attachments


@pytest.mark.parametrize(
    "options",
    [
        {"file": ("gra.txt", RECORD.encode())},
        {"file": ("gra.txt", f"Finał\n```\n{RECORD}```".encode("utf-16"))},
        {"text": " ".join(RECORD.split())},
    ],
)
async def test_an_import_opens_in_the_viewer(club, options):
    viewer = (await club.slash(club.ann, "import", **options)).response
    assert viewer.ephemeral
    assert "🔵 `kot` vs 🟠 `pies`" in text(viewer)
    assert "Turn 5 of 5" in text(viewer)
    await club.restart()
    await club.press(club.ann, viewer, "◀️")
    assert "Turn 4 of 5" in text(viewer)
    assert "out of date" in private_text(await club.forge(club.bob, viewer, "viewer:import:1:1:1"))


async def test_moves_alone_can_be_pasted_into_a_box(club):
    box = await club.slash(club.ann, "import")
    viewer = (await club.ann.submit_modal(box, {"record": "1. 0 0\n2. 0 0\n3. 1"})).response
    assert "🔵 Blue vs 🟠 Orange" in text(viewer)
    assert "no result" in text(viewer)


async def test_a_file_of_many_games_names_the_broken_one_and_opens_the_others(club):
    file = ("all.txt", (RECORD + RECORD.replace(" 17 ", " 15 ") + RECORD).encode())
    third = private_text(await club.slash(club.ann, "import", file=file, game=3))
    assert "game 3 of 3" in third
    assert "Game 2, turn 5" in third
    broken = await club.slash(club.ann, "import", file=file, game=2)
    assert private_text(broken).startswith("Game 2, turn 5: `15` ends in an illegal step")
    assert "the last is 3" in private_text(await club.slash(club.ann, "import", file=file, game=4))


@pytest.mark.parametrize("game", [1, 2, 3])
async def test_any_game_of_a_series_brings_the_whole_series(club, game):
    series = write_match(Match.from_notation("000017/444435/000017", series=Series.BEST_OF_3))
    file = ("all.txt", (RECORD + series + series).encode())
    viewer = (await club.slash(club.ann, "import", file=file, game=1 + game)).response
    assert f"Best of 3 · Game {game}" in text(viewer)
    assert "Blue wins" in text((await club.press(club.ann, viewer, "Animation")).response)


async def test_what_is_no_record_or_too_large_is_refused(club):
    assert "no game" in private_text(await club.slash(club.ann, "import", text="hello"))
    large = ("large.txt", b" " * (limits.IMPORT_MEBIBYTES * 2**20 + 1))
    assert "limit of 2 MiB" in private_text(await club.slash(club.ann, "import", file=large))
    assert club.sql("SELECT * FROM imports") == []


async def test_an_imported_name_stays_text(club):
    name = '@everyone `**x**` "]\n# [a](b)'
    record = write_match(Match.from_notation(FIRST_SCORES), {"White": name})
    viewer = (await club.slash(club.ann, "import", file=("a.txt", record.encode()))).response
    assert text(viewer).startswith("🔵 `@everyone '**x**' \"] # [a](b)` vs")
    animation = (await club.press(club.ann, viewer, "Animation")).response
    assert (await exported(animation))[0].tags["White"] == name
