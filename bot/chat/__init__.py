"""Speaking Discord: dispatch, answering in time, kept messages, pages and the pad."""
