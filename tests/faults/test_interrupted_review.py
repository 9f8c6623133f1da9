"""A review that is under way when the bot stops."""

import random

import pytest

from rules import Effect, Game, Pitch
from tests.support.standin import buttons, text, until

pytestmark = pytest.mark.usefixtures("compiled_engine")


def long_game():
    """So many turns that its review outlasts the wait for work in hand at a shutdown."""
    rng, fresh = random.Random(1), Game.new(Pitch(16, 20))
    game = fresh
    while len(game.turns) < 150 or game.mid_turn:
        position = game.position
        safe = [step for step in position.legal_steps if position.effect(step) is not Effect.LOSES]
        game = game.play([rng.choice(safe)]) if safe else fresh
        game = fresh if game.outcome else game
    return f'[Pitch "16x20"]\n{game.notation}'


async def under_review(discord):
    await discord.start(ready=False, ENGINE_WORKERS="1")
    imported = await discord.slash(discord.channels[0], 11, "import", text=long_game())
    await until(lambda: any(map(text, imported.said)))
    asked = await discord.slash(discord.channels[0], 11, "review")
    (card,) = await until(lambda: [each for each in asked.said if "Reviewing" in text(each)])
    return card


async def reviews_again(discord, card, custom_id):
    await discord.start(ready=False, ENGINE_WORKERS="1")
    seen = dict(card)
    card["components"] = []  # So that only new words count.
    click = await discord.click(seen, 11, custom_id)
    await until(lambda: any("Reviewing" in text(each) for each in (card, *click.said)), 15)


async def test_a_clean_stop_says_so_and_offers_the_review_again(discord):
    card = await under_review(discord)
    discord.process.terminate()
    assert await discord.exited() == 0
    assert "Reviewing" not in text(card)
    await reviews_again(discord, card, buttons(card)["Review"])


async def test_a_kill_leaves_a_button_that_starts_it_again(discord):
    card = await under_review(discord)
    await discord.kill()
    assert len(buttons(card)) == 1
    await reviews_again(discord, card, *buttons(card).values())
