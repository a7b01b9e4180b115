"""Who pays for work: the address whose request or socket caused it, however indirectly."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple


class Payer(NamedTuple):
    address: str
    sent: Callable[[int], None]  # bytes, to anybody
    stored: Callable[[int], None]  # bytes


THE_SERVER = Payer("", lambda _: None, lambda _: None)
# Tasks and timers inherit it, so a bot's move is paid for by the request that led to it.
payer: ContextVar[Payer] = ContextVar("payer", default=THE_SERVER)
