"""The question before forgetting someone."""

from bot.chat.confirming import confirmation
from bot.chat.page import Page
from bot.i18n import Language


def confirm_forgetting(t: Language, user_id: int) -> Page:
    return confirmation(
        "**" + t("Erase everything that this bot knows about you?") + "**",
        t(
            "Your running matches are resigned, and your ratings, history, streaks and titles "
            "go, in every chat. Opponents keep their results, without your name. "
            "This cannot be undone."
        ),
        yes=(t("Forget me"), "forget", user_id),
        no=t("Cancel"),
    )
