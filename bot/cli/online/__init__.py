"""The parts of `setup`, `doctor --online` and `run` that need discord.py, imported on demand."""
