"""A chat's settings, and a person's preferences."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.core import people
from bot.core.app import Actor, App, Lock
from bot.core.events import BoardsOutdated, SettingsChanged
from bot.core.refusal import outdated
from storage import blocks, boards, chats, matches, users
from storage.chats import Chat
from storage.names import Names
from storage.users import Challengers, Confirm, User


async def chat_of(app: App, actor: Actor) -> Chat:
    """The chat's settings, or the defaults. Stores nothing."""
    chat = await chats.get(app.db, actor.chat_id) or Chat(actor.chat_id)
    return replace(chat, locale=actor.locale)


async def register(app: App, actor: Actor) -> Chat:
    """The chat's settings, with its row stored so that other rows can reference it."""
    place = actor.place
    await chats.ensure(app.db, place.chat_id, actor.locale, place.in_server, place.reachable)
    return await chat_of(app, actor)


async def change_chat(app: App, actor: Actor, change: Callable[[Chat], Chat]) -> Chat:
    """Boards of running matches take the new language and look too."""
    async with app.lock(Lock.SETTINGS, actor.chat_id):
        chat = change(await register(app, actor))
        await chats.save(app.db, chat)
        restyled = await boards.restyle_running(app.db, chat.id, chat.speaks, chat.look)
    app.events.announce(BoardsOutdated(restyled))
    app.events.announce(SettingsChanged(chat.id))
    return chat


async def preferences(app: App, actor: Actor) -> User:
    return await users.get(app.db, actor.user_id)


async def switch_preference(app: App, actor: Actor, name: str, on: bool) -> None:
    if name not in ("reminders", "text_board"):
        raise outdated()
    user = await users.get(app.db, actor.user_id)
    user = replace(user, reminders=on) if name == "reminders" else replace(user, text_board=on)
    await users.save(app.db, user)
    if name == "text_board":
        running = await matches.playing_of(app.db, actor.user_id)
        app.events.announce(BoardsOutdated([stored.id for stored in running]))


async def choose(app: App, actor: Actor, choice: Confirm | Challengers) -> None:
    user = await users.get(app.db, actor.user_id)
    if isinstance(choice, Confirm):
        await users.save(app.db, replace(user, confirm=choice))
    else:
        await users.save(app.db, replace(user, challengers=choice))


class Panel(NamedTuple):
    """What `/preferences` shows."""

    user: User
    blocked: list[int]
    names: Names


async def panel(app: App, actor: Actor) -> Panel:
    blocked = await blocks.blocked_by(app.db, actor.user_id)
    return Panel(
        await preferences(app, actor), blocked, await people.names_here(app, actor, blocked)
    )
