"""The codes that find a table, and the tokens that stand for its people."""

import secrets
import string
from hashlib import sha256
from itertools import product

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
CODE_LENGTH = 6
# Letters and digits only, since chat apps take a link's last `-` or `_` for punctuation.
TOKEN_LETTERS = string.ascii_letters + string.digits
TOKEN_LENGTH = 32


def new_id() -> str:
    return secrets.token_hex(12)


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def new_token() -> str:
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(TOKEN_LENGTH))


def digest(token: str) -> str:
    return sha256(token.encode("utf-8", "replace")).hexdigest()


def possible_digests(token: str) -> list[str]:
    """Release 0.1.0 made tokens that may end in `-` or `_`, which a chat app may have trimmed."""
    missing = TOKEN_LENGTH - len(token)
    endings = product("-_", repeat=missing) if 0 < missing <= 3 else [()]
    return [digest(token + "".join(ending)) for ending in endings]
