"""The page's files: they are shipped, and the texts that they ask for exist."""

import gzip
import re
from pathlib import Path

import pytest

from bot.web.files import read_files
from bot.web.texts import TEXTS

ROOT = Path(__file__).parents[4]
FILES = [path for path in (ROOT / "bot" / "web" / "page").rglob("*") if path.is_file()]


def test_the_wheel_holds_the_page():
    wheel = pytest.importorskip("hatchling.builders.wheel")
    shipped = {Path(each.path) for each in wheel.WheelBuilder(str(ROOT)).recurse_included_files()}
    assert ROOT / "bot" / "web" / "page" / "index.html" in FILES
    assert set(FILES) <= shipped


def test_all_that_a_match_needs_is_asked_for_at_once():
    """Each module that is found only by reading another costs a round trip."""
    files = read_files()
    index = gzip.decompress(files.pop("/").compressed).decode()
    needed = [path[1:] for path in files if not re.search("/(explore|puzzle)/", path)]
    assert needed and [path for path in needed if f'"{path}"' not in index] == []


def test_every_text_that_is_asked_for_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in FILES if path.suffix == ".js")
    asked = set(re.findall(r'\bt\("([^"]+)"', source))
    assert "yourTurn" in asked
    assert asked <= set(TEXTS)
