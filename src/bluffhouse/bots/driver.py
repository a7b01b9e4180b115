"""Asking bots for their moves, the same way in the terminal, the lab and the server."""

from collections.abc import Container, Mapping
from random import Random

from bluffhouse.bots import Bot
from bluffhouse.core.game import Move
from bluffhouse.core.playthrough import Playthrough


def asking_order(match: Playthrough, seats: Container[int], rng: Random) -> list[int]:
    """Which of `seats` to ask in this position: interrupters in random order, then those to move.

    Go through it once per position, and stop at the first move.
    """
    interrupters = [seat for seat in match.state.may_interrupt if seat in seats]
    if len(interrupters) > 1:
        rng.shuffle(interrupters)
    return interrupters + [seat for seat in match.state.to_move if seat in seats]


def next_move(match: Playthrough, bots: Mapping[int, Bot], rng: Random) -> tuple[int, Move] | None:
    """The seat and move of the first bot to act, or None if play waits for somebody else."""
    for seat in asking_order(match, bots, rng):
        move = bots[seat].choose(match.view(seat))
        if move is not None or seat in match.state.to_move:
            return seat, move
    return None
