"""What each move is worth to one cup, against a rival who plays a solved strategy."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from bluffhouse.games.dice.duel.rounds import Duel, Floats, Position
from bluffhouse.games.dice.rules.moves import Dice, Move

# From the turns since the opening: `[move, cup]`, which is all 0 where the strategy is silent.
Plan = Callable[[Sequence[int]], Floats]

ROUNDING = 0.005  # solved chances that are nearer than this count as equal
LEAST_REACH = 0.01  # what a rarer bid says about a cup is mostly rounding
RAREST = 2e-3  # in a rarer line the cup only ends the round, which saves most of the time


def move_chances(
    duel: Duel,
    values: Mapping[Position, float],
    plan: Plan,
    turns: Sequence[int],
    cup: Dice,
) -> dict[Move, float] | None:
    """The chance of winning the game after each move and best play, given the `values` that follow.

    None if the rival has made a bid that it hardly would.
    """
    me, round = len(turns) % 2, duel.round
    response = _Response(duel, values, plan, me, cup)
    reach = duel.cups[1 - me].chances
    for made in range(1 - me, len(turns), 2):
        move = round.move_to(turns[made - 1] if made else 0, turns[made])
        reach = reach * response.their_plan(turns[:made])[move]
        if reach.sum() < LEAST_REACH:
            return None
        reach /= reach.sum()
    worth = zip(
        round.moves[turns[-1] if turns else 0], response.my_moves(turns, reach), strict=True
    )
    return {move: (value + 1) / 2 for move, value in worth}


class _Response:
    """One cup's best response. `reach` weighs the opponent's cups."""

    def __init__(
        self,
        duel: Duel,
        values: Mapping[Position, float],
        plan: Plan,
        me: int,
        cup: Dice,
    ) -> None:
        self.round, self.plan = duel.round, plan
        payoffs, mine, theirs = duel.payoffs(values), duel.cups[me], duel.cups[1 - me]
        found = (mine.counts[:, [mine.dice.index(cup)]] + theirs.counts)[duel.round.target_of]
        worth = np.take_along_axis(-payoffs if me else payoffs, found[None], axis=2)
        self.i_end, self.they_end = worth[me], worth[1 - me]  # [ending, their cup]

    def their_plan(self, turns: Sequence[int]) -> Floats:
        plan = self.plan(turns)
        plan[0] += ~plan.any(axis=0)
        return plan

    def my_moves(self, turns: Sequence[int], reach: Floats) -> list[float]:
        round, turn = self.round, turns[-1] if turns else 0
        values = [float(self.i_end[ending] @ reach) for ending in round.ends[turn]]
        for after in round.leads[turn] if reach.sum() >= RAREST else ():
            flows, ends = self.their_plan((*turns, after)) * reach, round.ends[after]
            value = float(np.vdot(self.they_end[ends.start : ends.stop], flows[: len(ends)]))
            for move in np.flatnonzero(flows[len(ends) :].any(axis=1)).tolist():
                line = *turns, after, round.leads[after][move]
                value += max(self.my_moves(line, flows[len(ends) + move]))
            values.append(value)
        return values
