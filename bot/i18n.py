"""Languages. English is the source text; each other is one gettext file in `locales`.

A text that a language lacks is given in English.
"""

import gettext
import io
import re
from functools import cache
from importlib.resources import files

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def N_(text: str) -> str:
    """Mark text that is translated later."""
    return text


# Buttons on public messages that private texts name in bold.
_PUBLIC_BUTTONS = ("Type a path", "Plan", "I'm ready", "I'm free now", "Join", "Leave")
_OPENING_VALUE = re.compile(r"\**\{(\w+)\}")
# It may follow a badge, but not open a name in code or a mention.
_FIRST_LETTER = re.compile(r"^[^\w`<]*\w")


def _filled(template: str, values: dict[str, object]) -> str:
    """A value such as "a former player" gets a capital where it opens the text."""
    if opening := _OPENING_VALUE.match(template):
        value = _FIRST_LETTER.sub(lambda start: start[0].upper(), str(values[opening[1]]))
        values = {**values, opening[1]: value}
    return template.format_map(values)


class Language:
    """Call it to translate: `t("{name} wins", name=...)`. Values are never read as templates."""

    def __init__(self, code: str, catalogue: gettext.NullTranslations) -> None:
        self.code = code
        self._catalogue = catalogue

    def __call__(self, text: str, /, **values: object) -> str:
        template = self._catalogue.gettext(text)
        return _filled(template, values) if "{" in template else template

    def template(self, text: str) -> str:
        """Translated, for someone else to fill in."""
        return self._catalogue.gettext(text)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form for the number, which the text may show as `{n}`."""
        return _filled(self._catalogue.ngettext(one, many, n), {"n": n, **values})

    def with_buttons_in(self, public: "Language", translated: str) -> str:
        """A private text, with the buttons that it names as they read on the chat's messages."""
        for label in _PUBLIC_BUTTONS:
            translated = translated.replace(f"**{self(label)}**", f"**{public(label)}**")
        return translated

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
