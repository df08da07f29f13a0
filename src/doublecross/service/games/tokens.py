"""Secrets that are stored only as hashes, and yet can be handed out again to a retry.

A secret is derived from the game's random salt and a key that only the client has. A client that
sends no key gets a random one, which is then forgotten.
"""

import base64
import hashlib
import hmac
import secrets


def random_id() -> str:
    return secrets.token_hex(10)


def random_key() -> str:
    return secrets.token_urlsafe(32)


def derive(key: str, salt: str, purpose: str) -> str:
    digest = hmac.digest(key.encode(), f"{salt} {purpose}".encode(), "sha256")
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def matches(secret: str, stored_hash: str | None) -> bool:
    return stored_hash is not None and hmac.compare_digest(hashed(secret), stored_hash)
