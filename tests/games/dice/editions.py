"""The dice games in the registry, and prepared rounds of them."""

import pytest

from bluffhouse import BluffhouseError
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import GAMES, load_spec

DICE_GAMES = [game for game in GAMES if load_spec(game).family == "dice"]
every_dice_game = pytest.mark.parametrize("game", DICE_GAMES)


def round_of(game, cups, *moves, **options):
    """Seat 0 opens with these cups. Cups of different sizes are set up with `hands`."""
    sizes = [len(cup) for cup in cups]
    given = {"dice": max(sizes)} | ({"hands": sizes} if len(set(sizes)) > 1 else {}) | options
    table = Playthrough(game, len(cups), given)
    for step in ["start 0", *rolls(*cups), *moves]:
        table.apply_step(step)
    return table


def rolls(*cups):
    return [f"roll {seat} {cup}" for seat, cup in enumerate(cups) if cup]


def lowest(table):
    """The lowest bid on each suit for the player on turn."""
    view = table.view()
    return [bid.spelling for bid in view.rules.lowest_bids(view.bidding, view.bid)]


def refusal(table, seat, move):
    with pytest.raises(BluffhouseError) as refused:
        table.apply_move(seat, move)
    return refused.value
