"""The address whose rate limits are charged for the current task's work."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple


class Payer(NamedTuple):
    address: str
    charge_work: Callable[[int], None]  # in bytes sent to anybody, or their equal in CPU time
    charge_storage: Callable[[int], None]  # in bytes


UNCHARGED = Payer("", lambda _: None, lambda _: None)
# Tasks and timers inherit it, so a bot's move is charged to the request that led to it.
payer: ContextVar[Payer] = ContextVar("payer", default=UNCHARGED)
