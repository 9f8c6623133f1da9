"""Erasing a person with `/forget-me`, and the data of a server that has removed the bot."""
