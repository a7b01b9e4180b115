"""The training that each of the expert's networks gets."""

from typing import NamedTuple

from bluffhouse.games.dice.training.tables import OpponentMix


class Course(NamedTuple):
    """Pairs are the values at the start and at the end. Temperatures are in stakes."""

    steps: int
    company: OpponentMix
    rate: float
    critic_rate: float
    temperatures: tuple[float, float]  # the entropy bonus
    exploring: tuple[float, float]
    # The least weight of a decision that came up only because a rival explored. At 1 the policy
    # expects wild moves, which is quick to learn and robust, but a sharp rival can prey on it.
    least_weight: float = 1
    magnet: float = 0  # the pull towards its own recent average, which stops self-play circling
    follows: str | None = None  # the course whose weights it starts from


DUEL = Course(
    steps=7000,
    company=OpponentMix(duels_only=True),
    rate=0.004,
    critic_rate=0.01,
    temperatures=(0.035, 0.018),
    exploring=(0.03, 0.03),
    least_weight=0.03,
    magnet=0.2,
    follows="table",
)
COURSES = {
    "table": Course(14_000, OpponentMix(), 0.02, 0.02, (0.2, 0.05), (0.05, 0.015)),
    "duel": DUEL,
}
