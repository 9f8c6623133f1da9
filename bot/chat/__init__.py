"""The machinery that handlers share: replies, routing, timers and keeping boards current."""
