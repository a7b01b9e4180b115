"""A dice game as numbers, the same at every table. See docs/bot-authors/encodings.md."""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.core.encoding import load_encoding
from bluffhouse.core.options import Choice, Number
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import DOUBLE, FACES, Bid, Call, Move, Reveal
from bluffhouse.games.dice.rules.rule_set import Bidding, RuleSet

ABSENT = -1


class Layout(NamedTuple):
    """Where each part begins, or ABSENT. The first actions are the game's `CALLS`."""

    decline: int
    reroll: int  # ends a reveal, whose dice are picked in ascending order
    first_pick: int
    first_bid: int
    actions: int
    # An observation begins with the options.
    cup: int
    picked: int
    standing: int
    must_raise: int
    mode: int
    stake: int
    first_seat: int
    track: int
    size: int
    # Within a seat's block.
    score: int
    on_turn: int
    bidder: int
    open: int
    claims: int
    had_palifico: int
    doubler: int
    seat_size: int


class DiceEncoding:
    def __init__(
        self, rules: type[RuleSet], options: Sequence[str], extras: Container[str] = ()
    ) -> None:
        """`options` are the first entries, each an option's name or a choice's `name=value`.

        `extras` names those of the entries `mode` and `had_palifico` that the game has.
        """
        self._options = [entry.partition("=")[::2] for entry in options]
        self._rules, self._bids = rules, rules.every_bid()
        self._numbers = rules.bid_numbers()
        self._suit_of = [rules.SUITS.index(bid.suit) for bid in self._bids]
        suits = len(rules.SUITS)
        seats, most = rules.PLAYERS[-1], rules.MOST_DICE
        reveals, doubles = rules.REVEAL is not None, DOUBLE in rules.CALLS

        self._names = [*map(str, rules.CALLS), "decline"]
        self._calls = {call: action for action, call in enumerate(rules.CALLS)}
        at = {"decline": len(rules.CALLS), "reroll": ABSENT, "first_pick": ABSENT}
        if reveals:
            at |= {"reroll": len(self._names), "first_pick": len(self._names) + 1}
            self._names += ["reroll", *(f"pick {rules.spell((face,))}" for face in FACES)]
        at["first_bid"] = len(self._names)
        self._names += map(str, self._bids)
        self.actions = len(self._names)

        def lay_out(high: list[int], **parts: list[int]) -> list[int]:
            for name, part in parts.items():
                at[name] = len(high) if part else ABSENT
                high += part
            return high

        block = lay_out(
            [],
            score=[most],
            on_turn=[1],
            bidder=[1],
            open=[most] * 6 * reveals,
            claims=[most] * suits,
            had_palifico=[1] * ("had_palifico" in extras),
            doubler=[1] * doubles,
        )
        self._high = lay_out(
            self._option_limits(),
            cup=[most] * 6,
            picked=[most] * 6 * reveals,
            standing=[most] * suits,
            must_raise=[1] * reveals,
            mode=[1] * ("mode" in extras),
            stake=[4] * doubles,
            first_seat=block * seats,
            track=[seats] * len(self._bids),
        )
        self.layout = Layout(**at, actions=self.actions, size=len(self._high), seat_size=len(block))

    def _option_limits(self) -> list[int]:
        """Raises NotImplementedError if an option, or a value of one, has no entry."""
        limits = {}
        for option in self._rules.schema(self._rules.PLAYERS[0]):
            values = option.values if isinstance(option, Choice) else ("",)
            missing = [value for value in values if (option.name, value) not in self._options]
            # A choice's default is all its entries at 0, and `hands` shows in the seats' scores.
            if missing not in ([], [option.default]) and option.name != "hands":
                raise NotImplementedError(f"The encoding has no entry for all of {option.name}")
            limits[option.name] = option.high if isinstance(option, Number) else 1
        return [limits[name] for name, _ in self._options]

    @property
    def high(self) -> NDArray[np.int8]:
        return np.array(self._high, np.int8)

    @lru_cache(maxsize=1024)  # noqa: B019 (there is one encoding for each game)
    def encode_options(self, rules: RuleSet) -> bytes:
        """The entries with which every observation at a table begins."""
        values = [(getattr(rules, name), choice) for name, choice in self._options]
        return bytes(value == choice if choice else value for value, choice in values)

    def observe(self, view: View, pending: Sequence[int] = ()) -> NDArray[np.int8]:
        at = self.layout
        seen = bytearray(at.size)
        seen[: at.cup] = self.encode_options(view.options)
        for die in view.cup:
            seen[at.cup + die - 1] += 1
        for action in pending:
            seen[at.picked + action - at.first_pick] += 1
        # A game that lacks one of these entries never has the thing that it tells of.
        if view.must_raise:
            seen[at.must_raise] = 1
        if view.bidding.mode:
            seen[at.mode] = 1
        if view.stake > 1:
            seen[at.stake] = view.stake

        observer, scores = view.seat or 0, view.scores
        places: dict[int, int] = {}
        for seat in (*range(observer, len(scores)), *range(observer)):
            if scores[seat] or seat == observer:
                block = at.first_seat + len(places) * at.seat_size
                places[seat] = len(places)
                seen[block + at.score] = scores[seat]
                seen[block + at.on_turn] = seat in view.to_move
                for die in view.shown[seat]:
                    seen[block + at.open + die - 1] += 1
                if seat in view.had_palifico:
                    seen[block + at.had_palifico] = 1
                if seat == view.doubler:
                    seen[block + at.doubler] = 1
        for seat, bid in view.bids:
            block, number = at.first_seat + places[seat] * at.seat_size, self._numbers[bid]
            seen[block + at.claims + self._suit_of[number]] = bid.count
            seen[at.track + number] = places[seat] + 1
        if view.bids:
            seen[block + at.bidder] = 1
            seen[at.standing + self._suit_of[number]] = bid.count
        return np.frombuffer(seen, np.int8)

    def legal(self, view: View, pending: Sequence[int] = ()) -> list[int]:
        if pending:
            return [self.layout.reroll, *self._picks(view, pending)]
        if view.seat not in view.to_move or view.stake > 1:
            calls = sorted(self.spell(view, move)[0] for move in view.legal)
            return [*calls, self.layout.decline] if view.seat in view.may_interrupt else calls
        calls, bids = self._calls_and_bids(view.options, view.bidding, view.bid)
        if not view.bids or view.must_raise:
            return list(bids)
        picks = self._picks(view, ()) if isinstance(view.legal[-1], Reveal) else ()
        return [*calls, *picks, *bids]

    @lru_cache(maxsize=8192)  # noqa: B019
    def _calls_and_bids(
        self, rules: RuleSet, bidding: Bidding, standing: Bid | None
    ) -> tuple[list[int], list[int]]:
        numbers = sorted(map(self._numbers.__getitem__, rules.next_bids(bidding, standing)))
        bids = [self.layout.first_bid + number for number in numbers]
        return sorted(map(self._calls.__getitem__, rules.calls)), bids

    def _picks(self, view: View, pending: Sequence[int]) -> list[int]:
        left = [self.layout.first_pick + die - 1 for die in view.cup]
        for pick in pending:
            left = left[left.index(pick) + 1 :]
        return sorted(set(left))

    def complete(self, view: View, actions: Sequence[int]) -> bool:
        at = self.layout
        return len(actions) > 0 and not at.decline + 1 < actions[-1] < at.first_bid

    def move(self, view: View, actions: Sequence[int]) -> Move | None:
        at, last = self.layout, actions[-1]
        if last >= at.first_bid:
            return self._bids[last - at.first_bid]
        if last == at.reroll and self._rules.REVEAL:
            return self._rules.REVEAL(tuple([FACES[pick - at.first_pick] for pick in actions[:-1]]))
        return None if last == at.decline else self._rules.CALLS[last]

    def spell(self, view: View, move: Move | None) -> tuple[int, ...]:
        at = self.layout
        if isinstance(move, Bid):
            return (at.first_bid + self._numbers[move],)
        if isinstance(move, Reveal):
            return (*[at.first_pick + die - 1 for die in move.dice], at.reroll)
        return (self._calls[move] if isinstance(move, Call) else at.decline,)

    def name(self, action: int) -> str:
        return self._names[action]


def dice_encoding(game: str) -> DiceEncoding:
    """A dice game's encoding, which is the same for all players and options."""
    encoding = load_encoding(game, 2, {})
    assert isinstance(encoding, DiceEncoding)
    return encoding
