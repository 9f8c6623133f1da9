"""The news of a match between people: who won, the winning turn, and what was special."""
