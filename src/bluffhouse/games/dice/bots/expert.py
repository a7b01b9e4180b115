"""The strongest dice bot: the equilibrium in a solved endgame, and a trained policy elsewhere."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

from bluffhouse.games.dice.bots import solved
from bluffhouse.games.dice.bots.expert_network import ExpertNetworks, drop_rare_actions, softmax
from bluffhouse.games.dice.bots.expert_values import Appraisal, consider
from bluffhouse.games.liars_dice.encoding import (
    ENCODING,
    FIRST_BID,
    FIRST_PICK,
    PENALTY_ONE,
    encode_options,
)
from bluffhouse.games.liars_dice.moves import FACES, STAR, Move, Reveal
from bluffhouse.games.liars_dice.state import still_in
from bluffhouse.games.liars_dice.view import View

WEIGHTS = Path(__file__).with_name("weights")


@cache
def shipped(name: str) -> ExpertNetworks:
    return ExpertNetworks.load(WEIGHTS / f"{name}.npz")


def network_for(view: View) -> str:
    """A duel on default rules has a network of its own."""
    house_rules = any(encode_options(view.options)[PENALTY_ONE:])
    return "table" if house_rules or len(still_in(view.scores)) > 2 else "duel"


class ExpertBot:
    def __init__(self, seed: int | None = None, brain: ExpertNetworks | None = None) -> None:
        """With a `brain`, it uses that in place of every shipped one."""
        self.rng = Random(seed)
        self.brain = brain

    def choose(self, view: View) -> Move | None:
        if not view.legal:
            return None
        chances = self.strategy(view)
        return self.rng.choices(list(chances), list(chances.values()))[0]

    def strategy(self, view: View) -> dict[Move | None, float]:
        """The chance of each move that it might make. None declines to call Calza."""
        if known := solved.strategy(view):
            return dict(known.items())
        actions, logits, _ = consider(self.brain or shipped(network_for(view)), view)
        return {
            _move(view, int(actions[choice])): float(chance)
            for choice, chance in enumerate(drop_rare_actions(softmax(logits, actions >= 0)))
            if chance
        }


def _move(view: View, action: int) -> Move | None:
    if FIRST_PICK <= action < FIRST_BID:
        return Reveal(tuple(die for die in view.cup if die in (FACES[action - FIRST_PICK], STAR)))
    return ENCODING.move(view, (action,))


def move_values(
    view: View, seed: int = 0, effort: int = 1, moves: Iterable[Move | None] | None = None
) -> dict[Move | None, float]:
    """The seat's chance of winning the game after each legal move, or each of `moves`.

    It assumes that experts play every seat. None stands for declining to call Calza. Only a
    reveal's value is sampled, so only that depends on `seed` and `effort`.
    """
    if not view.legal:
        return {}
    if moves is None:
        moves = view.legal if view.seat in view.to_move else (*view.legal, None)
    if exact := solved.win_chances(view):
        return {move: exact[move] for move in moves if move}
    appraisal = Appraisal(shipped(network_for(view)), view, seed, effort)
    return {move: appraisal.value(move) for move in moves}
