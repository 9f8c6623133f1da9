"""The chat that a person acts in, and its settings."""

from dataclasses import replace

from bot.core import paces
from bot.core.app import Actor, App
from storage import chats
from storage.chats import Chat


async def chat_of(app: App, actor: Actor) -> Chat:
    """The chat's settings, or the defaults. Stores nothing."""
    chat = await chats.get(app.db, actor.chat_id) or Chat(actor.chat_id)
    return replace(chat, locale=actor.locale, terms=paces.playable(app, chat.terms))


async def register(app: App, actor: Actor) -> Chat:
    """The chat's settings, with its row stored so that other rows can reference it."""
    place = actor.place
    await chats.ensure(app.db, place.chat_id, actor.locale, place.in_server, place.reachable)
    return await chat_of(app, actor)
