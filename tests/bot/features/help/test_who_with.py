"""Play asks who with, and a newcomer is soon in a small game with the Beginner."""

import re

import pytest

from bot.features.learn import handlers as learn
from bot.features.learn.course import BASICS
from tests.bot.features.help.test_help import open_topic
from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import ARROWS, buttons, private_text, text

pytestmark = pytest.mark.usefixtures("valid_requests")
with_the_computer = pytest.mark.parametrize("engine_workers", [1])


async def pick_friend(club, page, friend):
    (picker,) = [part for part in walk(page.components) if part.get("type") == 5]
    return await club.ann.select(page, [friend], custom_id=picker["custom_id"])


async def choose_terms(club, page, **chosen):
    await club.press(club.ann, page, "Custom")
    for name, value in chosen.items():
        ids = [part.get("custom_id", "") for part in walk(page.components)]
        (menu,) = [each for each in ids if each.startswith(f"play-term:{name}:")]
        await club.ann.select(page, [value], custom_id=menu)


async def test_a_friend_is_challenged_on_the_chosen_terms(club):
    page = await open_topic(club, club.ann, "Play")
    await choose_terms(club, page, pitch="6x8", crossing="0", pace="blitz")
    await club.restart()
    invitation = (await pick_friend(club, page, club.bob)).response
    await club.press(club.bob, invitation, "Accept")
    assert "6x8 pitch · no crossing · Blitz" in text(invitation)


async def test_anyone_with_other_rules_is_an_open_challenge(club):
    page = await open_topic(club, club.ann, "Play")
    await choose_terms(club, page, goal="4")
    assert "wide goal" in text((await club.press(club.ann, page, "Anyone")).response)


async def test_a_bot_a_blocked_person_and_a_forged_term_change_nothing(club):
    challenge = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    await club.press(club.bob, challenge, "Decline and block")
    other_bot = club.guild.add_member(club.env.create_user("beep", bot=True))
    page = await open_topic(club, club.ann, "Play")
    assert "not taking" in private_text(await pick_friend(club, page, club.bob))
    assert "Other bots" in private_text(await pick_friend(club, page, other_bot))
    assert "yourself" in private_text(await pick_friend(club, page, club.ann))
    for forged in ("play-with:find:7x7", "play-with:resign:", "play-friend:"):
        assert "out of date" in private_text(await club.forge(club.ann, page, forged, ["5"]))
    assert club.sql("SELECT * FROM challenges") == []


async def test_a_dm_with_the_bot_finds_a_stranger(club):
    page = (await club.ann.user.slash("help")).response
    await club.press(club.ann.user, page, "Play")
    assert "The whole chat" not in buttons(page)
    wide_goal = await club.forge(club.ann.user, page, "play-with:find:,4")
    assert "standard rules" in private_text(wide_goal)
    await club.press(club.ann.user, page, "Anyone")
    assert club.sql("SELECT scope FROM challenges") == [("anywhere",)]


@with_the_computer
async def test_the_third_tap_is_a_step_and_a_second_press_starts_no_second_match(club):
    page = await open_topic(club, club.ann, "Play")
    board = (await club.press(club.ann, page, "Computer")).response
    await club.press(club.ann, board, ARROWS[0])
    assert club.moves().startswith("0")
    assert "already playing" in private_text(await club.press(club.ann, page, "Computer"))
    assert "The chat" in text((await club.press(club.ann, page, "The whole chat")).response)
    assert "already playing" in private_text(await club.press(club.ann, page, "The whole chat"))


@with_the_computer
async def test_every_way_to_a_first_computer_game_is_small_unless_a_menu_says_otherwise(club):
    page = await open_topic(club, club.ann, "Play")
    picked = await pick_friend(club, page, simulated.bot_as_option(club.env))
    waiting = (await club.slash(club.bob, "find")).response
    for answer in (picked, await club.press(club.bob, waiting, "Play the computer meanwhile")):
        assert "Computer (Beginner)" in text(answer.response) and "6x8" in text(answer.response)
    page = await open_topic(club, club.cat, "Play")
    await club.press(club.cat, page, "Custom")
    assert "8x10 pitch" in text((await club.press(club.cat, page, "Computer")).response)


@with_the_computer
async def test_from_the_hub_to_a_first_win_in_few_words(club, monkeypatch):
    monkeypatch.setattr(learn, "_PRAISE_SECONDS", 0)
    phrases, taps = set(), []

    async def tap(message, label):
        answer = (await club.press(club.ann, message, label)).response or message
        taps.append(label)
        read(answer)
        return answer

    def read(message):
        """A phrase that comes again is not read again."""
        shown = re.sub(r"<.*?>", "", text(message)).replace(" · ", "\n").splitlines()
        for phrase in (*shown, *buttons(message)):
            phrases.add(tuple(re.findall(r"\w[\w'/]*", phrase)))

    read(page := (await club.slash(club.ann, "help")).response)
    await tap(page, "Learn")
    for lesson in BASICS:
        for step in lesson.first_turn:
            await tap(page, ARROWS[int(step)])
    board = await tap(page, "Play the computer")
    assert len(taps) == 14
    assert "Computer (Beginner)" in text(board) and "6x8 pitch" in text(board)
    assert not re.search("900|3 days", text(board))
    club.sql("UPDATE matches SET moves = '0000'")  # The Beginner's turns cannot be foreseen.
    for step in "0":
        await club.forge(
            club.ann, board, f"step:1:{club.sql('SELECT version FROM matches')[0][0]}:{step}"
        )
        read(board)
    assert "Goal!" in text(board)
    assert sum(map(len, phrases)) <= 250
    assert "Who with?" in private_text(await club.press(club.ann, board, "Play a friend"))
    following = (await club.press(club.ann, board, "Next: Casual")).response
    assert "Computer (Casual)" in text(following) and "8x10 pitch" in text(following)
