"""Looking back on a game: `/replay`, `/import`, `/review` and Try again."""
