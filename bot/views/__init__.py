"""State as messages. A view does no I/O, and leaves its pictures to be drawn elsewhere."""
