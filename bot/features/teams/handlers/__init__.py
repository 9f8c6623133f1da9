"""The command and buttons of teams, and what keeps a lineup current."""
