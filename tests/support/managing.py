"""Quick results, and what a manager does in /admin."""

import re

from tests.support.club import text

DAY = 86_400


async def beat(club, winner, loser, **options):
    """In as few clicks as a result takes. Gives the final board."""
    board = await club.start(winner, loser, **options)
    await club.play(board, "0 0", winner, loser)
    await club.slash(loser, "resign")
    return board


async def forget(club, user):
    question = (await club.slash(user, "forget-me")).response
    await club.press(user, question, "Forget me")
    return question


async def ranking(club, **options):
    """The leaderboard's names and points, in order."""
    return listed_in((await club.slash(club.boss, "leaderboard", **options)).response)


def listed_in(table):
    return [(name, int(n)) for name, n in re.findall(r"`(\w+)` \*\*([-+\d]+)", text(table))]


async def panel(club, button=None, manager=None):
    manager = manager or club.boss
    message = (await club.slash(manager, "admin")).response
    if button:
        await club.press(manager, message, button)
    return message


async def type_number(club, button, typed):
    """Gives the panel, and the answer to the number."""
    message = await panel(club, button)
    box = await club.press(club.boss, message, "Type its number")
    return message, await club.boss.submit_modal(box, {"number": typed})


async def about_match(club, button, number):
    """Gives the question."""
    message = await panel(club, button)
    act = {"End a match": "end", "Void a result": "void"}[button]
    await club.boss.select(message, [str(number)], custom_id=f"admin-pick:{act}")
    return message


async def about_player(club, user, button):
    """Gives the question."""
    message = await panel(club)
    await club.boss.select(message, [user], custom_id="admin-player")
    await club.press(club.boss, message, button)
    return message


async def confirm(club, question):
    await club.press(club.boss, question, "Yes, do it")
    assert "Done, and logged" in text(question)


async def void(club, number):
    await confirm(club, await about_match(club, "Void a result", number))


async def log(club):
    """Newest first, without the times."""
    return [line.split(">: ")[1] for line in text(await panel(club, "Log")).splitlines()[1:]]
