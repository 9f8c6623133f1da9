"""For whoever runs the bot: a panel, a self-check, and notices. Like the log, it is in English."""
