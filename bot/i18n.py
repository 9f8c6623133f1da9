"""Languages. English is the source text; each other language is one gettext file in `locales`."""

import gettext
import io
from functools import cache
from importlib.resources import files

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def N_(text: str) -> str:
    """Mark text that is translated later."""
    return text


class Language:
    """Call it to translate: `t("{name} wins", name=...)`. Values are never read as templates."""

    def __init__(self, code: str, catalogue: gettext.NullTranslations) -> None:
        self.code = code
        self._catalogue = catalogue

    def __call__(self, text: str, /, **values: object) -> str:
        return self._catalogue.gettext(text).format_map(values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form for the number, which the text may show as `{n}`."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)

    @property
    def name(self) -> str:
        return (Locale.parse(self.code, sep="-").get_display_name() or self.code).capitalize()


@cache
def languages() -> dict[str, Language]:
    """Every language, by the code that Discord uses or its first part."""
    found = {"en": Language("en", gettext.NullTranslations())}
    for file in sorted(files("bot.locales").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".po"):
            compiled = io.BytesIO()
            write_mo(compiled, read_po(io.BytesIO(file.read_bytes())))
            compiled.seek(0)
            code = file.name.removesuffix(".po")
            found[code] = Language(code, gettext.GNUTranslations(compiled))
    return found


def language(locale: str) -> Language:
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0]) or known["en"]
