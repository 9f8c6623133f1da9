"""A person's preferences."""

from discord import ui

from bot.chat import words
from bot.chat.inputs import picker
from bot.chat.page import Item, Page, beside, button, card, row, text
from bot.features.profile.preferences import Panel
from bot.i18n import N_, Language
from storage.users import Challengers, Confirm

_CONFIRM = {
    Confirm.NEVER: N_("never"),
    Confirm.LOSING: N_("before a losing step"),
    Confirm.EVERY_TURN: N_("before every turn ends"),
}
_CHALLENGERS = {
    Challengers.ANYONE: N_("anyone"),
    Challengers.RIVALS: N_("people I have played"),
    Challengers.NOBODY: N_("nobody"),
}
_BLOCKS_LISTED = 40


def preferences(t: Language, panel: Panel) -> Page:
    user = panel.user
    blocked = [words.listed(t, panel.names, user_id) for user_id in panel.blocked[:_BLOCKS_LISTED]]
    more = "…" if len(panel.blocked) > _BLOCKS_LISTED else ""

    def switch(name: str, on: bool, title: str, explanation: str) -> Item:
        state = t("on") if on else t("off")
        label = t("Switch off") if on else t("Switch on")
        return beside(
            text(f"**{title}: {state}**", f"-# {explanation}"),
            button(label, "prefer", name, not on),
        )

    return card(
        text("### " + t("Your preferences")),
        switch(
            "reminders",
            user.reminders,
            t("Reminders"),
            t(
                "A ping when it is your turn in a slow game, when your time runs short, and when a "
                "tournament calls you."
            ),
        ),
        switch(
            "text_board",
            user.text_board,
            t("Text-only board"),
            t("Your boards say the position in words, for screen readers."),
        ),
        switch(
            "on_daily_post",
            user.on_daily_post,
            t("My name on the daily puzzle"),
            t("A server's daily post shows that you solved it, and in how many tries."),
        ),
        text("**" + t("Ask before playing: {when}", when=t(_CONFIRM[user.confirm])) + "**"),
        row(
            *(_option(t(_CONFIRM[c]), "confirm-when", c) for c in Confirm if c is not user.confirm)
        ),
        text("**" + t("Who may challenge me: {who}", who=t(_CHALLENGERS[user.challengers])) + "**"),
        row(
            *(
                _option(t(_CHALLENGERS[c]), "challengers", c)
                for c in Challengers
                if c is not user.challengers
            )
        ),
        text(t("**Blocked:** {people}", people=", ".join(blocked) + more)) if blocked else None,
        picker(ui.UserSelect, t("Block or unblock someone"), "block"),
        row(button(t("Unblock everyone"), "unblock-all")) if blocked else None,
    )


def _option(label: str, action: str, value: str) -> Item:
    return button(label[0].upper() + label[1:], action, value)
