"""Solved strategies for two players' last few dice. `python -m bluffhouse.solver.ship` makes them.

A table has a row for each move that it makes: the key (the bit set of the round's bids, then the
cup), the move (0 to challenge, or how many places to raise by) and its chance in thousandths.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.duel import (
    Floats,
    Position,
    cup_chances,
    cup_matches,
    cups,
    payoffs,
    sequels,
)
from bluffhouse.games.liars_dice.moves import CHALLENGE, Move
from bluffhouse.games.liars_dice.options import Options
from bluffhouse.games.liars_dice.track import track
from bluffhouse.games.liars_dice.view import View

FILE = Path(__file__).with_suffix(".npz")
CUP_BITS = 6
WHOLE = 1000
TELLING = 0.01  # what a rarer bid says about a cup is mostly rounding
EXACT_DICE = 3  # with more, a best response takes too long


class Table(NamedTuple):
    keys: NDArray[np.int64]
    moves: NDArray[np.uint8]
    shares: NDArray[np.uint16]

    def rows(self, first: int, stop: int) -> slice:
        return slice(*self.keys.searchsorted((first, stop)))


def table_name(options: Options, position: Position) -> str:
    """Options that cannot matter in a position are left out of its name."""
    name = f"{position[0]}v{position[1]}"
    if sum(position) == 2:
        return name
    transfer = "-transfer" if options.exact == "transfer" else ""
    return f"{name}-{options.penalty}-{options.opener}{transfer}"


def position_chance(options: Options, opener: int, other: int) -> float | None:
    """The opener's chance of winning the game with so many dice each, if that is solved."""
    value = None if options.reroll else _values().get(table_name(options, (opener, other)))
    return None if value is None else (value + 1) / 2


def strategy(view: View) -> dict[Move, float] | None:
    """The chance of each move that the solved strategy makes here, or None if it is silent.

    It is silent once the seat itself has left the strategy. Except with two or three dice on
    default rules, it is also silent after a run of bids that sound play all but never makes.
    """
    found = _locate(view)
    if found is None:
        return None
    table, position, places = found
    bids, last = track(sum(position)), places[-1] if places else -1
    if last == len(bids) - 1:
        return {CHALLENGE: 1.0}
    key = _bit_set(places) << CUP_BITS | cups(len(view.cup)).index(view.cup)
    rows = table.rows(key, key + 1)
    pairs = zip(table.moves[rows].tolist(), table.shares[rows].tolist(), strict=True)
    return {bids[last + move] if move else CHALLENGE: n / WHOLE for move, n in pairs} or None


def win_chances(view: View) -> dict[Move, float] | None:
    """The chance of winning the game after each move and best play, against the solved strategy.

    None with more than three dice, or if the opponent has made a bid that it hardly would.
    """
    found = _locate(view)
    if found is None or sum(view.scores) > EXACT_DICE:
        return None
    table, position, places = found
    me = len(places) % 2
    duel = _Duel(table, view, position, me)
    reach = cup_chances(position[1 - me])
    for turn in range(1 - me, len(places), 2):
        last = places[turn - 1] if turn else -1
        reach = reach * duel.their_plan(_bit_set(places[:turn]), last)[places[turn] - last]
        if reach.sum() < TELLING:
            return None
        reach /= reach.sum()
    last = places[-1] if places else -1
    chances = (duel.my_moves(_bit_set(places), last, reach) + 1) / 2
    moves: list[Move] = [CHALLENGE, *track(sum(position))[last + 1 :]]
    return {move: float(p) for move, p in zip(moves, chances, strict=True) if move in view.legal}


class _Duel:
    """One cup's best response to a table. `reach` weighs the opponent's cups."""

    def __init__(self, table: Table, view: View, position: Position, me: int) -> None:
        options = view.options
        values = {at: _values()[table_name(options, at)] for at in sequels(options, position)}
        worth = payoffs(options, position, values) * (-1 if me else 1)
        faces = [bid.face - 1 for bid in track(sum(position))]
        mine = cup_matches(position[me])[faces, cups(position[me]).index(view.cup)]
        found = mine[:, None] + cup_matches(position[1 - me])[faces]
        self.table = table
        self.my_bid = np.take_along_axis(worth[me], found, axis=1)  # [place, their cup]
        self.their_bid = np.take_along_axis(worth[1 - me], found, axis=1)

    def their_plan(self, made: int, last: int) -> Floats:
        bids, hands = self.my_bid.shape
        plan = np.zeros((bids - last, hands))
        rows = self.table.rows(made << CUP_BITS, made + 1 << CUP_BITS)
        hand = self.table.keys[rows] - (made << CUP_BITS)
        plan[self.table.moves[rows], hand] = self.table.shares[rows] / WHOLE
        plan[0] += ~plan.any(axis=0)
        return plan

    def my_moves(self, made: int, last: int, reach: Floats) -> Floats:
        values = [self.their_bid[last] @ reach]
        for place in range(last + 1, len(self.my_bid)):
            flows = self.their_plan(made | 1 << place, place) * reach
            value = self.my_bid[place] @ flows[0]
            for move in np.flatnonzero(flows[1:].any(axis=1)).tolist():
                answer = place + 1 + move
                after = made | 1 << place | 1 << answer
                value += self.my_moves(after, answer, flows[move + 1]).max()
            values.append(value)
        return np.array(values)


def _bit_set(places: list[int]) -> int:
    return sum(1 << place for place in places)


def _locate(view: View) -> tuple[Table, Position, list[int]] | None:
    """The table for a view, with the round's position and its bids' places on the track."""
    holdings = [dice for dice in view.scores if dice]
    if len(holdings) != 2 or view.options.reroll or view.seat not in view.to_move:
        return None
    mine, theirs = len(view.cup), sum(holdings) - len(view.cup)
    position = (theirs, mine) if len(view.bids) % 2 else (mine, theirs)
    name = table_name(view.options, position)
    if name not in _values():
        return None
    bids = track(mine + theirs)
    return _table(name), position, [bids.index(bid) for _, bid in view.bids]


@cache
def _values() -> dict[str, float]:
    with np.load(FILE) as stored:
        return dict(zip(stored["names"].tolist(), stored["values"].tolist(), strict=True))


@cache
def _table(name: str) -> Table:
    with np.load(FILE) as stored:
        steps, moves, shares = (stored[f"{name}.{part}"] for part in ("steps", "moves", "shares"))
    return Table(steps.cumsum(dtype=np.int64), moves, shares)
