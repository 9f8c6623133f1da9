"""Training the value nets by self-play: `python -m engine.training --help`."""
