"""Numbered SQL migrations. A released one is never edited."""
