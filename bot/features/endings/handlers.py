"""Posts the news once the final board is drawn, so that its animation cannot delay the result."""

from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.features.endings import news, views
from bot.match.events import FinalBoardDrawn

feature = Feature()


@feature.on(FinalBoardDrawn)
def follow_a_final_board(services: Services, drawn: FinalBoardDrawn) -> None:
    messages = services.messages

    async def post() -> None:
        if due := await news.take(services.app, drawn.stored.id, drawn.board_id, messages.can_post):
            await messages.send(due.board.place, views.news_card(due))

    if not drawn.stored.computer:
        services.scheduler.once(post(), f"match {drawn.stored.id}: the news of its end")
