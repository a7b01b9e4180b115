"""A game in play: a playthrough that rolls and deals for itself."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from bluffhouse.core.chance import draw
from bluffhouse.core.game import Move
from bluffhouse.core.integers import plain_int
from bluffhouse.core.playthrough import Playthrough, Step
from bluffhouse.core.records import check_record

# Steps that are worked out but not yet taken, each with the state that it leads to.
Plan = list[tuple[Step, Any]]


class Match(Playthrough):
    """A game in play. With a `seed` its deals repeat; without, the operating system draws them."""

    def __init__(
        self,
        game: str,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        super().__init__(game, players, options, names=names)
        self._start_dealing(seed)

    @classmethod
    def from_record(cls, record: Mapping[str, Any], seed: int | None = None) -> Self:
        """Go on from where a record stops."""
        checked = check_record(record)
        match = cls.__new__(cls)  # the constructor would deal, and the record has its own deals
        Playthrough.__init__(
            match, checked["game"], options=checked["options"], names=checked["players"]
        )
        for _ in match.follow(checked["steps"]):
            pass
        match._start_dealing(seed)
        return match

    def play(self, seat: int, move: Move | str) -> None:
        """Make a move, given as a value or as text. A refused move changes nothing."""
        step, state = self._try_move(seat, move)
        self._take(step, state)
        if not state.to_move:
            self.commit(self._deal(state))

    def prepare(self, seat: int, move: Move | str) -> Plan:
        """Work out a move and the chance steps after it, to be stored before `commit`."""
        step, state = self._try_move(seat, move)
        return [(step, state), *self._deal(state)]

    def commit(self, plan: Plan) -> None:
        """Take the steps of a plan that was prepared in the present position."""
        for step, state in plan:
            self._take(step, state)

    def _start_dealing(self, seed: int | None) -> None:
        self._seed = plain_int(seed)
        self.commit(self._deal(self.state))

    def _deal(self, state: Any) -> Plan:
        plan: Plan = []
        while not state.to_move and state.winner is None:
            outcome = draw(self.game.deal(state), self._seed)
            state, events = self.game.apply_outcome(state, outcome)
            plan.append((Step(None, outcome, events), state))
        return plan
