"""How `doctor` tells that an address leads to this very bot."""

import hmac


def proof(token: str | None, nonce: str) -> str:
    """What `PUBLIC_URL/proof/NONCE` answers. It takes the bot's token, and tells nothing of it."""
    message = f"touch board {nonce}".encode(errors="replace")
    return hmac.new((token or "").encode(), message, "sha256").hexdigest()
