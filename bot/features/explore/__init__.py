"""Explore: a private board at any position, with the engine's best turns, Share and Play."""
