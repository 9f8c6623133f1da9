"""Mistakes in putting a feature together fail at start-up."""

import ast
import re
import sys
from pathlib import Path

import pytest

import bot
from bot import create_bot, features
from bot.chat.feature import Feature, WiringError, actions_by_name, features_in

SOURCE = Path(bot.__file__).parent


def test_two_actions_with_one_name_stop_the_bot_from_being_made(database, tmp_path, monkeypatch):
    (folder := tmp_path / "added" / "hopping").mkdir(parents=True)
    (folder / "__init__.py").touch()
    (folder / "handlers.py").write_text(
        "from bot.chat.feature import Feature\n"
        "feature = Feature()\n"
        "@feature.action('step')\n"
        "async def hop(ctx): ...\n"
    )
    monkeypatch.setattr(features, "__path__", [*features.__path__, str(folder.parent)])
    with pytest.raises(WiringError, match=r"step and hop both handle the action 'step'"):
        create_bot()
    del sys.modules["bot.features.hopping"], sys.modules["bot.features.hopping.handlers"]


def test_an_argument_that_no_id_can_hold_is_refused():
    async def handler(ctx, when: float): ...

    with pytest.raises(WiringError, match="cannot be written as an id"):
        Feature().action("later")(handler)


def test_a_misspelt_gateway_event_is_refused():
    async def on_redy(services): ...

    with pytest.raises(WiringError, match="on_redy"):
        Feature().gateway(on_redy)


def action_names(call):
    maker = getattr(call.func, "id", None)
    if maker == "confirmation":
        answers = [each.value for each in call.keywords if isinstance(each.value, ast.Tuple)]
        return [answer.elts[1] for answer in answers]
    at = {"custom_id": 0, "button": 1, "menu": 1, "text_box": 1, "picker": 2}.get(maker)
    return call.args if maker == "PadActions" else [] if at is None else call.args[at : at + 1]


def test_every_control_that_the_source_names_has_an_action():
    trees = [ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    names = [name for call in calls for name in action_names(call)]
    named = {name.value for name in names if isinstance(name, ast.Constant) and name.value}
    assert len(named) > 40
    assert named - actions_by_name(features_in(features)).keys() == set()


def test_what_speaks_discord_leaves_the_database_to_use_cases():
    """import-linter cannot see this, since they may import the values that storage gives."""
    speaking = [
        path
        for path in SOURCE.rglob("*.py")
        if {"chat", "handlers", "views"} & {*path.relative_to(SOURCE).with_suffix("").parts}
    ]
    assert len(speaking) > 50
    assert [path for path in speaking if re.search(r"\.db\b", path.read_text("utf-8"))] == []


async def test_commands_that_discord_was_too_busy_for_are_sent_again(club):
    client = club.env.bot
    await client.http.bulk_upsert_global_commands(client.application_id, [])
    club.env.inject_error("PUT", "/applications/*/commands", status=503)
    await club.restart()
    assert not await club.env.bot.tree.fetch_commands()
    await club.env.advance_time(61)
    assert await club.env.bot.tree.fetch_commands()
