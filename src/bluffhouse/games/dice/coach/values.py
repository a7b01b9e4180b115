"""Estimates of a seat's chance of winning the game after a move, if experts play on.

A call is valued by what the bidding says of the cups. In a duel, a raise is valued by each answer
that the rival may give it. The table network's own estimate stands for the rest.
"""

from bluffhouse.games.dice.bots.expert.bot import is_duel, table_networks
from bluffhouse.games.dice.bots.expert.table_values import MoveEstimates
from bluffhouse.games.dice.coach.reading import ExpertReading, Range, strategies
from bluffhouse.games.dice.coach.reasons import SOUND
from bluffhouse.games.dice.engine import unseen
from bluffhouse.games.dice.engine.state import State
from bluffhouse.games.dice.rules.moves import Call, Move, ends_round

RARE = 0.03  # a rarer answer that goes on is taken to be worth what the others are


class Estimates:
    """For one decision. A value from ranges that do not add up to 1 is scaled by their sum."""

    def __init__(self, reading: ExpertReading) -> None:
        view = reading.view
        assert view.seat is not None
        self._reading, self._seat, self._rules = reading, view.seat, view.options
        self._network = MoveEstimates(table_networks(type(self._rules)), view)
        self._looks_ahead = is_duel(view) and not self._rules.reveals

    def of(self, move: Move | None) -> float:
        reading = self._reading
        if ends_round(move):
            return self._showdown(reading.state, self._seat, move, reading.ranges)
        if move is None or not self._looks_ahead:
            return self._network.value(move)
        answered = self._answered(unseen.after(reading.state, self._seat, move))
        if reading.strategy().get(move, 0) >= SOUND:
            return answered
        # The answers to a raise that the expert shuns are the least trained, and may flatter it.
        return min(answered, self._network.value(move))

    def at_stake(self) -> float:
        """The difference between winning this round and losing it, by one die or life."""
        return self._network.at_stake()

    def _showdown(self, state: State, seat: int, call: Call, ranges: dict[int, Range]) -> float:
        (bidder, bid), rules, value = state.bids[-1], self._rules, 0.0
        caller = seat if state.doubler is None else state.doubler
        held, more = self._reading.found(rules.target(state.mode, bid.suit), ranges)
        for surplus, chance in enumerate(more.tolist(), held - bid.count):
            after = rules.settle(state.scores, call, caller, bidder, surplus, state.stake)
            value += chance * self._network.chance_in(*after)
        return value

    def _answered(self, state: State) -> float:
        """With the only rival on turn."""
        rival, value = state.on_turn, 0.0
        (cups, held), (moves, chances) = self._reading.ranges[rival], strategies(state, rival)
        onward: dict[Move, Range] = {}
        for move, flow in zip(moves, held * chances.T, strict=True):
            if move and flow.any():
                if ends_round(move):
                    value += self._showdown(state, rival, move, {rival: Range(cups, flow)})
                else:
                    onward[move] = Range(cups, flow)
        shares = {move: float(theirs.chances.sum()) for move, theirs in onward.items()}
        least = min(RARE, max(shares.values(), default=0) / 3)
        usual = [move for move in shares if shares[move] >= least]
        for move in usual:
            scale = sum(shares.values()) / sum(shares[it] for it in usual)
            value += scale * self._on_turn(unseen.after(state, rival, move), rival, onward[move])
        return value

    def _on_turn(self, state: State, rival: int, theirs: Range) -> float:
        view = unseen.seen(state, self._seat, self._reading.view.cup)
        later, reach = MoveEstimates(self._network.networks, view), float(theirs.chances.sum())
        policy = {move: chance for move, chance in later.policy.items() if chance >= RARE / 10}
        return sum(
            chance * self._showdown(state, self._seat, move, {rival: theirs})
            if ends_round(move)
            else chance * reach * later.value(move)
            for move, chance in policy.items()
        ) / sum(policy.values())
