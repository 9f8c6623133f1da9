"""The question that a button asks before it opens a sign-up."""

from discord import ButtonStyle

from bot.chat import words
from bot.chat.page import Page, beside, button, card, text
from bot.features.tournaments.views.overview import FORMATS
from bot.i18n import N_, Language
from rules.tournament import Format

_ABOUT = {
    Format.LEAGUE: N_("Four weeks. Each pair plays when it suits them."),
    Format.KNOCKOUT: N_("Lose once and you are out."),
    Format.ROUND_ROBIN: N_("Everyone meets everyone, round by round."),
    Format.SWISS: N_("A few rounds for a crowd, and nobody is out."),
    Format.ARENA: N_("As many matches as fit in an hour."),
}


def which_format(t: Language) -> Page:
    return card(
        text("### 🏆 " + t("Which kind of tournament?")),
        *(
            beside(
                text(t(about)),
                button(t(FORMATS[each]), "cup-open", each, style=ButtonStyle.primary),
            )
            for each, about in _ABOUT.items()
        ),
        colour=words.GREEN,
    )
