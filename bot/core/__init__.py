"""What the bot does, apart from Discord: nothing here imports it."""
