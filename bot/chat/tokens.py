"""What an interaction's token may do to a message."""

from copy import copy
from typing import Any, NamedTuple

import discord


class Token(NamedTuple):
    """A token reaches only its own follow-ups by id, and its original response as `@original`.

    For a click that was answered by an update or deferred, that is the clicked message.
    """

    interaction: discord.Interaction
    issued_at: float
    follow_up_id: int | None = None

    @classmethod
    def of(cls, interaction: discord.Interaction, issued_at: float) -> "Token":
        """Call it before the interaction is answered.

        A token is kept for long, so it holds a copy without the clicked message and the response.
        An interaction and its response refer to each other, and are freed only by the collector.
        """
        kept = copy(interaction)
        kept.message = None
        return cls(kept, issued_at)

    async def edit(self, arguments: dict[str, Any]) -> None:
        if self.follow_up_id:
            await self.interaction.followup.edit_message(self.follow_up_id, **arguments)
        else:
            await self.interaction.edit_original_response(**arguments)

    async def delete(self) -> None:
        if self.follow_up_id:
            await self.interaction.followup.delete_message(self.follow_up_id)
        else:
            await self.interaction.delete_original_response()

    async def fetch(self) -> discord.Message:
        if self.follow_up_id:
            return await self.interaction.followup.fetch_message(self.follow_up_id)
        # An interaction asks Discord only once, and then repeats the answer.
        return await copy(self.interaction).original_response()
