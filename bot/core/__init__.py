"""What all of the bot stands on. It knows no feature, and nothing of Discord."""
