"""A match on the touch board: its button, its links, and the room that they open."""
