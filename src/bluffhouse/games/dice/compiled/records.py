"""A game as a NumPy record, which compiled code reads by field name.

Faces, suits, bids and calls are numbered as in the rule table.
"""

from types import SimpleNamespace
from typing import Any

import numpy as np

from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.arrays import BIDS, SEATS

Game = Any  # one record of GAME

CHUNK = 32  # rows of cups are padded to a multiple of this, for vector instructions

GAME = np.dtype(
    [
        ("random", np.uint64),
        ("players", np.int8),
        ("still_in", np.int8),
        ("total", np.int8),  # the dice in play
        ("mode", np.int8),
        ("turn", np.int8),
        ("asked", np.int8),  # the seat on turn, or one that is being offered an interruption
        ("bidder", np.int8),
        ("must_raise", np.int8),
        ("stake", np.int8),
        ("doubler", np.int8),
        ("winner", np.int8),
        ("bid", np.int16),  # the standing bid, or -1
        ("made", np.int16),  # how many bids this round
        ("scores", np.int8, SEATS),
        ("had_palifico", np.int8, SEATS),
        ("picked", np.int8, 6),
        ("cups", np.int8, (SEATS, 6)),
        ("open", np.int8, (SEATS, 6)),
        ("bids", np.int16, (BIDS, 2)),  # each bid of this round, and its seat
    ],
    align=True,
)


def new_games(count: int, rng: np.random.Generator) -> Any:
    games = np.zeros(count, GAME)
    games["random"] = rng.integers(2**64, size=count, dtype=np.uint64)
    return games


def game_of(view: View) -> Game:
    """What a seat can see of its game, for reading without the compiler. Other cups are empty."""
    assert view.seat is not None
    games, numbers, scores = np.zeros(1, GAME), view.options.bid_numbers(), view.scores
    cups, shown, bids = (games[name][0].data for name in ("cups", "open", "bids"))
    for die in view.cup:
        cups[view.seat, die - 1] += 1
    for seat, dice in enumerate(view.shown):
        for die in dice:
            shown[seat, die - 1] += 1
    for index, (seat, bid) in enumerate(view.bids):
        bids[index, 0], bids[index, 1] = numbers[bid], seat
    return SimpleNamespace(
        players=len(scores),
        still_in=view.bidding.players,
        total=view.bidding.dice,
        mode=view.mode,
        turn=view.on_turn,
        asked=view.seat,
        must_raise=view.must_raise,
        stake=view.stake,
        bid=numbers[view.bid] if view.bid else -1,
        made=len(view.bids),
        scores=scores,
        cups=cups,
        open=shown,
        bids=bids,
    )


def for_python(records: Any) -> Any:
    """An array's one record, with fields that give plain numbers, which Python reads fastest."""
    fields = {name: records[name][0] for name in records.dtype.names}
    return SimpleNamespace(**{k: it.data if it.shape else it.item() for k, it in fields.items()})
