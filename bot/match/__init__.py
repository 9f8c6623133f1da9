"""Starting, playing and ending a match. It knows no feature, and nothing of Discord."""
