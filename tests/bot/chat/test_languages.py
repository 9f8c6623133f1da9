import re

import discord
import pytest
from babel.messages.pofile import read_po

from bot.i18n import language
from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import buttons, private_text, text
from tests.support.texts import SOURCE, marked_texts

LOCALES = ["de", "es-ES", "es-419", "fr", "pl", "pt-BR", "tr", "uk"]


def as_tuple(value):
    return (value,) if isinstance(value, str) else tuple(value)


@pytest.mark.parametrize("path", sorted(SOURCE.glob("locales/*.po")), ids=lambda path: path.stem)
def test_a_catalogue_keeps_the_placeholders_plurals_and_button_names(path):
    with path.open("rb") as file:
        catalogue = read_po(file)
    entries = {as_tuple(each.id): as_tuple(each.string) for each in catalogue if each.id}
    if path.stem == "pl":  # The others may lag behind.
        assert set(entries) == set(marked_texts())
    for english, forms in entries.items():
        assert len(forms) == (catalogue.num_plurals if len(english) == 2 else 1), english
        for form in forms:
            assert form
            assert set(re.findall(r"{.*?}", form)) == set(re.findall(r"{.*?}", english[-1])), form
            assert form.count("**") == english[-1].count("**"), form
            assert not (english[0][0].isupper() and form[0].islower()), form
            for bold in re.findall(r"\*\*(.*?)\*\*", english[-1]):
                assert (bold,) not in entries or f"**{entries[bold,][0]}**" in form, form


def test_a_missing_text_falls_back_to_english():
    t = language("de")
    assert t("Accept") != "Accept"
    assert (
        t("{n} new things", n=2) == t.plural("{n} new thing", "{n} new things", 2) == "2 new things"
    )


@pytest.mark.parametrize(
    ("locale", "singular"),
    [("de", [1]), ("es-419", [1]), ("fr", [0, 1]), ("pt-BR", [0, 1]), ("uk", [1, 21])],
)
def test_each_language_counts_in_its_own_way(locale, singular):
    def word(n):
        return language(locale).plural("{n} loss", "{n} losses", n).replace(str(n), "")

    assert [n for n in (0, 1, 2, 5, 11, 21) if word(n) == word(1)] == singular


def test_a_value_that_opens_a_sentence_gets_a_capital():
    t = language("pl")
    assert t("{loser} resigned.", loser=t("a former player")) == "Były gracz poddaje mecz."
    assert t("{loser} resigned.", loser="🔵 były gracz") == "🔵 Były gracz poddaje mecz."
    assert t("{loser} resigned.", loser="`ann`") == "`ann` poddaje mecz."


@pytest.mark.parametrize("locale", [code for code in LOCALES if code != "es-419"])
async def test_every_screen_keeps_to_discords_limits_in_each_language(club, locale):
    """The `club` fixture checks each request."""
    t = language(locale)
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, [t.code], custom_id="setting:language")
    with simulated.speaking(locale):
        board = (await club.slash(club.ann, "challenge", opponent=club.bob, first="me")).response
        await club.press(club.bob, board, t("Accept"))
        for label in ("Plan", "Type a path", "Resign"):
            await club.press(club.ann, board, t(label))
        for command in club.env.bot.tree.get_commands(type=discord.AppCommandType.chat_input):
            if not any(option.required for option in command.parameters):
                await club.slash(club.boss, command.name)
        await club.play(board, "0 0 0 0 17")
    assert t("Rematch") in buttons(board)


async def test_a_private_text_names_a_button_as_the_chat_sees_it(club):
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["pl"], custom_id="setting:language")
    overview = (await club.slash(club.ann, "tournament")).response
    ready, help_label = language("pl")("I'm ready"), language("pl")("How it works")
    assert f"press **{ready}**" in private_text(await club.press(club.ann, overview, help_label))
    assert "and **Zaplanuj** lets you" in private_text(await club.slash(club.ann, "rules"))


def test_polish_plurals():
    counted = [language("pl").plural("{n} win", "{n} wins", n) for n in (0, 1, 2, 5, 12, 22, 101)]
    endings = ["wygranych", "wygrana", "wygrane", "wygranych", "wygranych", "wygrane", "wygranych"]
    assert [each.split()[1] for each in counted] == endings


async def test_every_command_is_described_in_every_language_within_discords_limit(club):
    parts = list(walk(simulated.command_payloads(club.env)))
    described = [part for part in parts if part.get("description")]
    assert len(described) > 40
    for part in described:
        assert "pl" in part["description_localizations"]
    assert {code for part in described for code in part["description_localizations"]} == {*LOCALES}
    for part in parts:
        for field in ("name_localizations", "description_localizations"):
            assert all(0 < len(each) <= 100 for each in (part.get(field) or {}).values())
    (menu,) = [part for part in parts if part.get("name") == "Challenge"]
    assert menu["name_localizations"]["pl"] == "Wyzwij na mecz"
    assert all(len(name) <= 32 for name in menu["name_localizations"].values())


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
