"""Speaking to a browser: the touch board's server, and its page. It knows no feature."""
