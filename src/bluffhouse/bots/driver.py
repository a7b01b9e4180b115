"""Asking bots for their moves, the same way in the terminal, the lab and the server."""

from collections.abc import Container, Mapping
from random import Random

from bluffhouse.bots import make_bot
from bluffhouse.core.bot import Bot
from bluffhouse.core.game import Move, State
from bluffhouse.core.match import Match
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import Record

LONGEST_PLAY_ON = 5000  # moves; with some options a game can go on for ever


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


def play_on(record: Record, levels: Mapping[int, str]) -> tuple[list[str], State]:
    """The steps by which bots of these levels, by seat, finish a game, and where they lead."""
    match, rng = Match.from_record(record), Random()
    bots = {seat: make_bot(record["game"], level) for seat, level in levels.items()}
    for _ in range(LONGEST_PLAY_ON):
        if not (chosen := next_move(match, bots, rng)):
            break
        match.play(*chosen)
    return [str(step) for step in match.steps[len(record["steps"]) :]], match.state
