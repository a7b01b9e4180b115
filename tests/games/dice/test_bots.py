from collections import Counter

import pytest

from benchmarks.dice_bots import play
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.engine.sight import chance_true
from bluffhouse.games.dice.rules.moves import CALZA, CHALLENGE, DOUBLE, Call
from tests.contract.tables import any_table, positions
from tests.games.dice.editions import every_dice_game

pytestmark = every_dice_game


@pytest.mark.parametrize("rival", ["easy", "odds"])
def test_normal_wins_most_duels(game, rival):
    share, _, _ = play(game, {}, ["normal", rival], 200)
    assert share >= 0.6


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_never_challenges_what_it_can_see_to_be_true(game, level):
    made = Counter()
    for seed in range(20):
        views = {}
        for match in positions(any_table(game, seed), level, seed):
            last = next((step for step in reversed(match.steps) if step.seat is not None), None)
            if last and isinstance(last.move, Call):
                view = views[last.seat]
                made[last.move] += 1
                if last.move in (CHALLENGE, DOUBLE) and view.options.next_bids(
                    view.bidding, view.bid
                ):
                    assert chance_true(view, view.bid) < 1
            views = {seat: match.view(seat) for seat in match.to_move + match.may_interrupt}
    assert made[CHALLENGE] > 60
    if level == "normal":
        assert {*made, CALZA} == {*load_game(game).rule_set.CALLS, CALZA}  # which is seldom sound
