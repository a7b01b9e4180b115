"""The dice games in the registry, and prepared rounds of them."""

from random import Random

import pytest

from bluffhouse import BluffhouseError, Match
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import GAMES, load_spec
from tests.contract.tables import any_table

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
    return [bid.spelling for bid in view.options.lowest_bids(view.bidding, view.bid)]


def refusal(table, seat, move):
    with pytest.raises(BluffhouseError) as refused:
        table.apply_move(seat, move)
    return refused.value


def decisions(game, tables):
    """Each view with a move to make, in erratic play: a duel, and then tables of any kind."""
    for seed in range(tables):
        match, rng = any_table(game, seed) if seed else Match(game, 2, seed=0), Random(seed)
        while not match.finished:
            yield from map(match.view, (*match.to_move, *match.may_interrupt[:1]))
            seat = match.to_move[0]
            if match.may_interrupt and rng.random() < 0.1:
                seat = rng.choice(match.may_interrupt)
            legal = match.legal(seat)
            match.play(seat, rng.choice(rng.choice([legal[:12], legal[:12], legal[-4:], legal])))
