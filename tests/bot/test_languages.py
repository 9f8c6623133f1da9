import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import bot
from bot.i18n import language
from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import buttons, private_text, text

SOURCE = Path(bot.__file__).parent
MARKERS = {"t": 1, "N_": 1, "Refusal": 1, "plural": 2}


def marked_texts():
    """Read from the syntax tree, since gettext's tools miss calls inside f-strings."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                given = node.args[: MARKERS.get(name, 0)]
                texts = tuple(each.value for each in given if isinstance(each, ast.Constant))
                if texts:
                    yield texts


def as_tuple(value):
    return (value,) if isinstance(value, str) else tuple(value)


@pytest.mark.parametrize("path", sorted(SOURCE.glob("locales/*.po")), ids=lambda path: path.stem)
def test_a_catalogue_is_complete_and_keeps_the_placeholders(path):
    with path.open("rb") as file:
        catalogue = read_po(file)
    entries = {as_tuple(each.id): as_tuple(each.string) for each in catalogue if each.id}
    assert set(entries) == set(marked_texts())
    for english, forms in entries.items():
        assert len(forms) == (catalogue.num_plurals if len(english) == 2 else 1), english
        for form in forms:
            assert form
            assert set(re.findall(r"{.*?}", form)) == set(re.findall(r"{.*?}", english[-1])), form


def test_polish_plurals():
    counted = [language("pl").plural("{n} win", "{n} wins", n) for n in (0, 1, 2, 5, 12, 22, 101)]
    endings = ["wygranych", "wygrana", "wygrane", "wygranych", "wygranych", "wygrane", "wygranych"]
    assert [each.split()[1] for each in counted] == endings


async def test_every_command_is_described_in_polish_within_discords_limit(club):
    parts = list(walk(simulated.command_payloads(club.env)))
    described = [part for part in parts if part.get("description")]
    assert len(described) > 40
    for part in described:
        assert 0 < len(part["description_localizations"]["pl"]) <= 100
    (menu,) = [part for part in parts if part.get("name") == "Challenge"]
    assert menu["name_localizations"] == {"pl": "Wyzwij na mecz"}


async def test_boards_follow_the_server_and_private_replies_the_user(club, valid_requests):
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["pl"], custom_id="setting:language")
    board = (await club.slash(club.ann, "challenge", opponent=club.bob, first="me")).response
    await club.press(club.bob, board, "Przyjmij")
    assert f"Ruch ma 🔵 {club.ann.mention}" in text(board)
    assert board.attachments[0].description.startswith("Piłkarzyki na kartce")
    assert private_text(await club.press(club.bob, board, "⬆️")) == "It is not your turn."
    with simulated.speaking("pl"):
        assert private_text(await club.press(club.bob, board, "⬆️")) == "To nie twój ruch."
        assert (await club.press(club.ann, board, "Wpisz trasę")).modal
        for command in ("rules", "puzzle", "import", "preferences", "settings", "tournament"):
            await club.slash(club.boss, command)
    await club.play(board, "0 0 0 0 17")
    assert "Rewanż" in buttons(board)
    assert "1 wygrana, 0 porażek" in text((await club.slash(club.ann, "leaderboard")).response)


async def test_a_language_without_a_catalogue_gets_english(club):
    with simulated.speaking("ja"):
        assert "no running match" in private_text(await club.slash(club.ann, "resign"))
