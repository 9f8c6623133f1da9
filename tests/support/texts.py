"""The texts that the source marks for translation."""

import ast
from pathlib import Path

import bot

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
