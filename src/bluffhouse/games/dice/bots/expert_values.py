"""What the expert's networks make of a view, and of each move in it."""

from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bluffhouse.games.dice.bots import expert_features as f
from bluffhouse.games.dice.bots.expert_network import (
    ExpertNetworks,
    Floats,
    softmax,
    stakes,
    win_chances,
)
from bluffhouse.games.liars_dice import penalties
from bluffhouse.games.liars_dice.encoding import ENCODING, FIRST_BID, SEATS, encode_options
from bluffhouse.games.liars_dice.moves import FACES, Bid, Move, Reveal
from bluffhouse.games.liars_dice.state import first_in
from bluffhouse.games.liars_dice.track import matching
from bluffhouse.games.liars_dice.view import View

ROLLS = 12  # tried for a reveal, at the least effort


def consider(brain: ExpertNetworks, view: View) -> tuple[NDArray[np.int16], Floats, Floats]:
    """Each choice's action (-1 if it is not legal), its logit, and its gain in stakes."""
    seen = ENCODING.observe(view).tolist()
    features, actions = np.zeros(f.FEATURES, np.float32), np.empty(f.CHOICES, np.int16)
    f.describe(seen, features)
    f.list_choices(seen, actions)
    outputs = brain.policy(features)
    return actions, outputs[: f.CHOICES], outputs[f.CHOICES :]


class Appraisal:
    """Estimates of one seat's chance of winning the game, for one decision."""

    def __init__(self, brain: ExpertNetworks, view: View, seed: int, effort: int) -> None:
        assert view.seat is not None
        self.brain, self.view, self.seat = brain, view, view.seat
        self._positions: dict[tuple[tuple[int, ...], int], tuple[float, float]] = {}
        self._cups: dict[tuple[tuple[int, ...], ...], float] = {}
        # Every reveal is tried on the same rolls, so that luck does not rank them.
        rng = Random(seed)
        self._rolls = [rng.choices(FACES, k=len(view.cup)) for _ in range(ROLLS * max(effort, 1))]
        opener = view.bids[0][0] if view.bids else view.on_turn
        self._start, self._stake = self._position(view.scores, opener)
        actions, _, gains = consider(brain, view)
        self._gains = dict(zip(actions.tolist(), gains.tolist(), strict=True))

    def value(self, move: Move | None) -> float:
        if isinstance(move, Reveal):
            return sum(self._rerolled(move, roll) for roll in self._rolls) / len(self._rolls)
        (action,) = ENCODING.spell(self.view, move)
        if action in self._gains:
            return self._chance(self._gains[action])
        # A bid out of the network's reach is no better than the nearest within it.
        assert isinstance(move, Bid)
        same_face = [a for a in self._gains if a >= FIRST_BID and (a - action) % 6 == 0]
        nearest = min(same_face, key=lambda other: abs(other - action))
        ceiling = self._chance(self._gains[nearest])
        return ceiling if action < nearest else min(ceiling, self._if_challenged(move))

    def _chance(self, gain: float) -> float:
        return min(max(self._start + self._stake * gain, 0.0), 1.0)

    def _rerolled(self, reveal: Reveal, roll: list[int]) -> float:
        view = self.view
        cup = tuple(sorted(roll[: len(view.cup) - len(reveal.dice)]))
        if (reveal.dice, cup) not in self._cups:
            shown = list(view.shown)
            shown[self.seat] += reveal.dice
            later = replace(view, cup=cup, shown=tuple(shown), must_raise=True)
            actions, logits, gains = consider(self.brain, later)
            self._cups[reveal.dice, cup] = self._chance(
                float(softmax(logits, actions >= 0) @ gains)
            )
        return self._cups[reveal.dice, cup]

    def _if_challenged(self, bid: Bid) -> float:
        view, seat = self.view, self.seat
        challenger = first_in(view.scores, seat + 1)
        known = sum(view.shown, view.cup)
        hidden = sum(view.scores) - len(known)
        value = 0.0
        for more in range(hidden + 1):
            chance = f.at_least(more, hidden, bid.face - 1) - f.at_least(
                more + 1, hidden, bid.face - 1
            )
            surplus = matching(known, bid.face) + more - bid.count
            changes = penalties.after_challenge(
                view.options, view.scores, seat, challenger, surplus
            )
            scores = tuple(dice + change for dice, change in zip(view.scores, changes, strict=True))
            opener = penalties.opener_after_challenge(view.options, seat, challenger, surplus)
            value += float(chance) * self._position(scores, opener)[0]
        return value

    def _position(self, scores: tuple[int, ...], opener: int) -> tuple[float, float]:
        """The seat's chance of winning as a round starts, and its stake in that round."""
        if not scores[self.seat]:
            return 0.0, 0.0
        if (scores, opener) not in self._positions:
            seats = [s for s in (*range(opener, len(scores)), *range(opener)) if scores[s]]
            dice = np.zeros(SEATS, np.int64)
            dice[: len(seats)] = [scores[seat] for seat in seats]
            features = np.zeros(f.POSITION_FEATURES, np.float32)
            f.describe_position(encode_options(self.view.options), dice, features)
            chances = win_chances(self.brain.position(features), dice)
            place = seats.index(self.seat)
            stake = stakes(chances, dice)[place]
            self._positions[scores, opener] = float(chances[place]), float(stake)
        return self._positions[scores, opener]
