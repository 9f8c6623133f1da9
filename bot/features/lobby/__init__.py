"""`/lobby`: who is waiting, who is playing, and what can be joined. It can be kept current."""
