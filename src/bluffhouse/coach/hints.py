"""Help for a seat while the game is on."""

from typing import Any
from zlib import crc32

import msgspec
from msgspec import Struct

from bluffhouse.bots import make_bot, strongest_level
from bluffhouse.core.coaching import as_json
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.game import Move
from bluffhouse.core.messages import Message
from bluffhouse.core.registry import load_game, load_spec


class Hint(Struct, frozen=True):
    move: Move | None  # None advises a seat that may interrupt not to
    why: Message

    def as_json(self) -> dict[str, Any]:
        return {"move": None if self.move is None else str(self.move), "why": as_json(self.why)}


def facts(game: str, view: Any) -> dict[str, Any]:
    """What follows from a view by arithmetic alone, such as the chance that each bid is true."""
    return load_spec(game).coach().facts(view)


def hint(game: str, view: Any, seed: int | None = None) -> Hint:
    """A move that the strongest bot would make, and why. Without a seed, one view has one hint."""
    coach = load_spec(game).coach()
    if not view.legal:
        raise BluffhouseError("coach.no-move")
    if len(view.legal) == 1 and view.seat in view.to_move:
        return Hint(view.legal[0], Message("coach.only-move"))
    if seed is None:
        seed = crc32(msgspec.json.encode(load_game(game).present(view)))
    move = make_bot(game, strongest_level(game), seed).choose(view)
    return Hint(move, coach.why(view, move))
