"""The way in: the hello to a new server, `/help` and `/rules`."""
