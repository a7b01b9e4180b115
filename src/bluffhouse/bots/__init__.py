"""Bots by game and level."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.game import Move
from bluffhouse.core.registry import load_part

BOT_NAMES = ("Momo", "Kiki", "Bobo", "Lulu", "Toto", "Nini", "Dodo", "Fifi", "Zuzu", "Pipi")


class Bot(Protocol):
    def choose(self, view: Any) -> Move | None:
        """A legal move or its string. A seat that may only interrupt declines with None."""


def levels(game: str) -> Mapping[str, Callable[..., Bot]]:
    """A game's bots, weakest first. Each is built with `seed=`."""
    found: Mapping[str, Callable[..., Bot]] = load_part("bots", game).LEVELS
    return found


def make_bot(game: str, level: str = "normal", seed: int | None = None) -> Bot:
    known = levels(game)
    if level not in known:
        raise BluffhouseError("core.unknown-level", level=excerpt(level), levels=list(known))
    return known[level](seed=seed)
