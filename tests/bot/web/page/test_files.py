"""The page's files: they are shipped, and the texts that they ask for exist."""

import re
from pathlib import Path

import pytest

from bot.web.texts import TEXTS

ROOT = Path(__file__).parents[4]
FILES = [path for path in (ROOT / "bot" / "web" / "page").rglob("*") if path.is_file()]


def test_the_wheel_holds_the_page():
    wheel = pytest.importorskip("hatchling.builders.wheel")
    shipped = {Path(each.path) for each in wheel.WheelBuilder(str(ROOT)).recurse_included_files()}
    assert ROOT / "bot" / "web" / "page" / "index.html" in FILES
    assert set(FILES) <= shipped


def test_every_text_that_is_asked_for_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in FILES if path.suffix == ".js")
    asked = set(re.findall(r'\bt\("([^"]+)"', source))
    assert "yourTurn" in asked
    assert asked <= set(TEXTS)
