"""The page's own texts, by the keys that it uses. The page fills in each `{name}`."""

from bot.i18n import N_

TEXTS = {
    "resign": N_("Resign"),
    "takeback": N_("Takeback"),
    "rematch": N_("Rematch"),
}
