"""Playing on a board: its pad and menu, plans, takebacks, resigning, reminders and Rematch."""
