"""The privacy policy in short, and the question before forgetting someone."""

from bot.chat.confirming import confirmation
from bot.chat.page import Page, button, card, link, row, text
from bot.i18n import Language

_LINK_LIMIT = 512


def policy(t: Language, contact: str | None, url: str | None) -> Page:
    """`url` is where the operator has published the whole of it."""
    return card(
        text(
            "### 🔒 " + t("Privacy"),
            t(
                "I keep your Discord id, display name and preferences, whom you block, and what "
                "you play: matches, ratings, puzzles, lessons and imported games. I do not read "
                "what you write in chat."
            ),
            t("I also keep the positions that you explore or share, and your touch board links."),
            t(
                "It is used only to run the game, and is not sold or shared. People in a chat see "
                "that chat's matches and tables. Other servers see only a nickname and its results."
            ),
            t(
                "`/forget-me` erases you at once, and from backups as they are replaced. Only "
                "what keeps you out stays, such as a bar or a block, with a hash in place of "
                "your id."
            ),
        ),
        text(t("For questions and problems, contact whoever runs this bot: {who}", who=contact))
        if contact
        else None,
        row(
            link(t("Full policy"), url) if url and len(url) <= _LINK_LIMIT else None,
            button(t("Back"), "help"),
        ),
    )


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
