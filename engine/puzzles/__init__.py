"""Mines puzzles from self-play: `python -m engine.puzzles`."""
