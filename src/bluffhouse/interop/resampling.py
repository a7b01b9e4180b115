"""Another whole game that one seat could not tell from the real one."""

from collections.abc import Callable, Iterable
from random import Random

from bluffhouse.core.game import Move
from bluffhouse.interop.episode import Episode

Play = Callable[[Iterable[int]], Episode]  # takes actions in a new game, and returns that game


def resample(real: Episode, seat: int, rng: Random, play: Play) -> None:
    """Play a game in which `seat` sees all the same, and the rest is drawn afresh."""
    setup, steps = real.setup, real.taken()
    setup.rules.check_seat(seat)
    moves = setup.rules.adapter.resample(setup.start.state, steps, seat, real.seen(seat), rng)
    other = setup.start
    for step, move in zip(steps, moves, strict=True):
        while step.seat is not None and other.seat != step.seat:
            other = play(_spell(other, None))
        other = play(setup.chance_actions(move) if step.seat is None else _spell(other, move))
    for _ in real.declined:
        other = play(_spell(other, None))

    if real.seat == seat:
        play(real.pending)
    elif real.seat is None:
        for _ in real.pending:
            actions, chances = zip(*other.chances(), strict=True)
            other = play(rng.choices(actions, chances))
    elif real.over:
        # That another seat has begun a move is secret, unless the step limit has cut it short.
        begun = len(real.pending)
        spellings = [_spell(other, move) for move in other.actor_view.legal]
        play(rng.choice([actions for actions in spellings if len(actions) > begun])[:begun])


def _spell(episode: Episode, move: Move | None) -> tuple[int, ...]:
    return episode.setup.rules.encoding.spell(episode.actor_view, move)
