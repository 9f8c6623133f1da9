"""`/team`: two teams, or the chat against the computer. Votes and relays are in `bot.match`."""
