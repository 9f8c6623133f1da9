"""What a server's managers can change or put right: `/settings` and `/admin`."""
