"""Translations: one gettext `.po` file for each language."""
