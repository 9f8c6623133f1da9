"""The message that a match is played on. Features add to it through `hooks`."""
