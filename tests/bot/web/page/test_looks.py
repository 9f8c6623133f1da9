"""The page is drawn in the colours of the chat's picture."""

import re
from importlib.resources import files

import pytest

from rendering.looks import COLOURS, PROPOSALS, Look

STYLES = (files("bot.web") / "page" / "looks.css").read_text()


def colours(selector):
    block = STYLES.split(f"{selector} {{")[1].split("}")[0]
    found = re.findall(r"--([\w-]+): #(\w{6});", block)
    return {name: tuple(bytes.fromhex(digits)) for name, digits in found}


@pytest.mark.parametrize("look", Look)
def test_a_look(look):
    expected = {}
    for name, colour in vars(COLOURS[look]).items():
        by_side = colour if isinstance(colour, dict) else {}
        expected |= {f"{name}-{side}": each for side, each in by_side.items()} or {name: colour}
    assert colours(f'[data-look="{look}"]') == expected


def test_proposals():
    assert tuple(colours(f".ink{n}")["ink"] for n in range(len(PROPOSALS))) == PROPOSALS
