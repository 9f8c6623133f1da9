"""The things that players do in Explore."""


async def explore(club, user, message):
    """Gives the private board."""
    return (await club.press(user, message, "Explore")).response


async def empty_pitch(club, user, channel=None):
    return await explore(club, user, (await club.slash(user, "help", channel)).response)


async def type_path(club, user, board, path):
    return await user.submit_modal(await club.press(user, board, "Type a path"), {"path": path})
