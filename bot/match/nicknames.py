"""The made-up name under which a person meets strangers. It says nothing about them."""

import random

from storage import users
from storage.session import Session

_ADJECTIVES = """
    Amber Bold Brave Bright Brisk Calm Clever Cosmic Daring Eager Fleet Gentle Golden Happy
    Jolly Keen Lively Lucky Merry Mighty Nimble Noble Plucky Polar Quick Quiet Rapid Silver
    Steady Sunny Swift Witty
"""
_ANIMALS = """
    Badger Beaver Bison Condor Crane Dolphin Eagle Falcon Finch Fox Gecko Hare Heron Ibex Jaguar
    Koala Lark Lemur Lynx Marten Moose Otter Owl Panda Puffin Raven Robin Seal Stork Tiger Wolf
    Wren
"""


async def ensure(tx: Session, user_id: int) -> None:
    """Give the person a nickname, unless they have one."""
    await users.ensure(tx, user_id)
    while not await users.nicknames(tx, [user_id]):
        words = (
            random.choice(_ADJECTIVES.split()),
            random.choice(_ANIMALS.split()),
            random.randrange(100, 1000),
        )
        await users.offer_nickname(tx, user_id, " ".join(map(str, words)))
