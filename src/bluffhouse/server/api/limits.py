"""The limits that docs/hosting.md states."""

import math
import re
import time
from collections import Counter
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from bluffhouse.server.errors import Refusal

LARGEST_BODY = 64 * 1024
LARGEST_MESSAGE = 4096
DEEPEST_NESTING = 16
BODY_SECONDS = 30
HELLO_SECONDS = 10
SPECTATORS_PER_TABLE = 50
SOCKETS_PER_PERSON = 10
SOCKETS_PER_ADDRESS = 300
LONGEST_REPLAY = 10_000  # steps
UNREAD_BYTES = 1024 * 1024
UNREAD_SECONDS = 15

_TEXT_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def check_nesting(json: bytes) -> None:
    if json.count(b"[") + json.count(b"{") <= DEEPEST_NESTING:
        return
    depth = 0
    for token in _TEXT_OR_BRACKET.findall(json):
        depth += (token in b"[{") - (token in b"]}")
        if depth > DEEPEST_NESTING:
            raise Refusal(422, "server.limit.nesting", most=DEEPEST_NESTING)


@lru_cache(4096)
def address_of(host: str) -> str:
    """What counts as one address. A household has a whole /64 of IPv6."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host


class TokenBucket:
    """A token bucket for each address: `burst` at once, and then one more every `seconds`."""

    def __init__(self, reason: str, burst: int, seconds: float, enforced: bool = True) -> None:
        self._reason, self._burst, self._seconds = reason, burst, seconds
        self._enforced = enforced
        self._full_at: dict[str, float] = {}
        self._tidy_at = 1000

    def spend(self, address: str) -> None:
        if not self._enforced:
            return
        now = time.monotonic()
        full_at = max(self._full_at.get(address, now), now) + self._seconds
        wait = full_at - now - self._burst * self._seconds
        if wait > 1e-6:
            raise Refusal(429, self._reason, seconds=math.ceil(wait))
        self._full_at[address] = full_at
        if len(self._full_at) > self._tidy_at:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._tidy_at = 2 * len(self._full_at) + 1000

    def refund(self, address: str) -> None:
        if address in self._full_at:
            self._full_at[address] -= self._seconds


class Limits:
    def __init__(self, enforced: bool) -> None:
        self.requests = TokenBucket("server.limit.rate", 1500, 1 / 100, enforced)
        self.messages = TokenBucket("server.limit.rate", 1500, 1 / 200, enforced)
        self.heavy = TokenBucket("server.limit.rate", 120, 1, enforced)
        self.tables = TokenBucket("server.limit.tables", 120, 30, enforced)
        self.guesses = TokenBucket("server.limit.guesses", 30, 10, enforced)
        self.reactions = TokenBucket("server.limit.rate", 10, 1)  # for each player
        self._most_sockets = SOCKETS_PER_ADDRESS if enforced else math.inf
        self._sockets: Counter[str] = Counter()

    def open_socket(self, address: str) -> None:
        """Count a socket, even one that this refuses, until `close_socket`."""
        self._sockets[address] += 1
        if self._sockets[address] > self._most_sockets:
            raise Refusal(429, "server.limit.sockets")

    def close_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]
