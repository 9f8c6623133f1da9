"""What is a person's own: `/stats`, `/history` and `/preferences`."""
