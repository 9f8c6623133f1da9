"""The lobby's command and buttons, and what keeps one current."""
