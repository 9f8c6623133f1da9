"""How our languages spell: Babel's data on them, and one plain form to compare texts in."""

import unicodedata
from collections.abc import Iterator

from babel import Locale, localedata

from bot.i18n import Language, languages

# Unicode does not take these apart into a plain letter and an accent.
_PLAIN = str.maketrans("łı−–’ʼ‘", "li--'''")


def plain(text: str) -> str:
    """In lower case, without accents, and with single spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def locales() -> Iterator[tuple[Language, Locale]]:
    """One at a time: Babel would keep megabytes of each, of which we need a few words."""
    for code, language in languages().items():
        yield language, Locale.parse(code, sep="-")
        localedata.clear_caches()
