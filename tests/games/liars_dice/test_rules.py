from itertools import product

import pytest

from bluffhouse import BluffhouseError, IllegalMove, Match, OutOfTurn, UnreadableMove
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import load_game
from tests.contract.tables import DICE, many_positions, played


def table(cups, *moves, **options):
    """Seat 0 opens with these cups."""
    rolls = [f"roll {seat} {cup}" for seat, cup in enumerate(cups)]
    game = Playthrough(DICE, len(cups), {"dice": len(cups[0]), **options})
    for step in ["start 0", *rolls, *moves]:
        game.apply_step(step)
    return game


def spelt(game, seat):
    return [str(move).removeprefix("bid ") for move in game.legal(seat)]


def test_the_track():
    track = spelt(table(["11", "11"]), 0)
    assert len(track) == 6 * 4
    assert track[:7] == ["1x1", "1x2", "1x3", "1x4", "1x5", "1x*", "2x1"]
    assert track[-3:] == ["4x5", "3x*", "4x*"]
    assert spelt(table(["11", "11"], "0 bid 3x4"), 1)[:3] == ["3x5", "2x*", "4x1"]
    assert spelt(table(["11", "11"], "0 bid 4x*", reroll=True), 1) == ["challenge"]


def test_a_higher_count_of_a_lower_face_is_a_raise():
    assert table(["11", "11"], "0 bid 3x4", "1 bid 4x1").to_move == [0]


def test_the_sources_example():
    cups = ["555**", "55*12", "11234", "12344"]
    assert table(cups, "0 bid 7x5", "1 challenge").scores == [5, 4, 5, 5]


@pytest.mark.parametrize(
    ("bid", "options", "scores", "opener"),
    [
        ("5x2", {}, [1, 3, 3], 1),
        ("1x2", {}, [3, 1, 3], 1),
        ("3x2", {}, [3, 2, 2], 1),
        ("9x2", {}, [0, 3, 3], 1),
        ("2x*", {}, [2, 3, 3], 1),
        ("2x1", {}, [3, 2, 2], 1),  # ones are not wild
        ("5x2", {"penalty": "one"}, [2, 3, 3], 1),
        ("3x2", {"exact": "transfer"}, [4, 2, 3], 1),
        ("3x2", {"exact": "transfer", "cap": True}, [3, 2, 3], 1),
        ("3x2", {"exact": "challenger"}, [3, 2, 3], 1),
        ("3x2", {"opener": "winner"}, [3, 2, 2], 0),
        ("5x2", {"opener": "winner"}, [1, 3, 3], 1),
        ("5x2", {"opener": "loser"}, [1, 3, 3], 0),
        ("9x2", {"opener": "loser"}, [0, 3, 3], 1),
    ],
)
def test_a_challenge(bid, options, scores, opener):
    game = table(["22*", "133", "445"], f"0 bid {bid}", "1 challenge", **options)
    assert (game.scores, game.view().on_turn) == (scores, opener)


@pytest.mark.parametrize(
    ("bid", "options", "dice"),
    [("3x2", {}, 4), ("3x2", {"cap": True}, 3), ("1x2", {}, 1), ("1x2", {"penalty": "one"}, 2)],
)
def test_calza(bid, options, dice):
    game = table(["22*", "133", "445"], f"0 bid {bid}", "2 calza", calza=True, **options)
    assert (game.scores, game.view().on_turn) == ([3, 3, dice], 2)


def test_calza_gains_nothing_while_thirty_dice_are_in_play():
    game = table(["11112", *["11111"] * 5], "0 bid 1x2", "3 calza", calza=True)
    assert game.scores == [5] * 6


def test_a_reveal():
    game = table(["123", "455", "111"], "0 bid 1x1", "1 reveal 55", reroll=True, calza=True)
    game.apply_step("roll 1 *")
    assert (game.view(1).cup, game.view(0).shown[1], game.may_interrupt) == ((6,), (5, 5), [])
    with pytest.raises(IllegalMove, match="must raise"):
        game.apply_move(1, "challenge")
    with pytest.raises(OutOfTurn, match="between a reveal and its raise"):
        game.apply_move(2, "calza")
    for step in ("1 bid 3x5", "2 challenge"):
        game.apply_step(step)
    assert (game.scores, game.view().shown) == ([2, 3, 2], ((), (), ()))


def test_turns_pass_over_exactly_the_players_who_are_out():
    patterns = set()
    for match in many_positions(DICE, 300):
        view, alive = match.view(), [seat for seat, dice in enumerate(match.scores) if dice]
        if view.bids:
            patterns.add(tuple(map(bool, match.scores)))
            following = alive[(alive.index(view.bidder) + 1) % len(alive)]
            others = [seat for seat in alive if seat not in (view.bidder, following)]
            assert match.to_move == [following]
            assert match.may_interrupt == (
                others if view.options.calza and not view.must_raise else []
            )
    assert len(patterns) > 80


def test_dice_are_conserved():
    before = None
    for match in many_positions(DICE, 200):
        state = match.state
        assert sum(state.scores) <= 30
        assert not state.options.cap or max(state.scores) <= state.options.dice
        if not match.finished:
            held = [len(cup + shown) for cup, shown in zip(state.cups, state.shown, strict=True)]
            assert held == match.scores
        if state.showdown:
            changes = [now - then for now, then in zip(state.scores, before.scores, strict=True)]
            ended = state.showdown is not before.showdown
            assert changes == (list(state.showdown.changes) if ended else [0] * match.players)
        before = state


def test_every_combination_of_options_plays_to_a_winner():
    schema = load_game(DICE).schema(2)[1:-1]
    ways = [getattr(option, "values", (False, True)) for option in schema]
    for seed, values in enumerate(product(*ways)):
        options = {option.name: value for option, value in zip(schema, values, strict=True)}
        match = played(Match(DICE, 2 + seed % 5, options, seed), seed=seed)
        assert [seat for seat, dice in enumerate(match.scores) if dice] == [match.winner]


@pytest.mark.parametrize(
    ("move", "typed"),
    [
        (
            "bid 3x4",
            ["3x4", "3 4", "3×4", "３個４", " BID 3 X 4 ", "3*4", "three fours", "三個四", "3 4s"],
        ),
        ("bid 2x*", ["2 stars", "2x*", "2*", "兩個星星", "2個★", "two stars", "2 x star"]),
        ("bid 12x5", ["十二個五", "12 5's", "喊12個5", "叫十二个五点"]),
        ("challenge", ["LIAR", "liar!", "挑戰", "Challenge"]),
        ("reveal 33*", ["reveal *33", "reveal 3, star, 3", "亮 3 3 星", "重摇 33星"]),
    ],
)
def test_moves_are_read_as_people_type_them(move, typed):
    assert {str(load_game(DICE).read_move(text)) for text in typed} == {move}


@pytest.mark.parametrize("text", ["", "34", "3x6", "3x0", "bid", "3x4x5", "reveal 7"])
def test_unreadable_moves(text):
    with pytest.raises(UnreadableMove):
        load_game(DICE).read_move(text)


def test_hands_set_each_seats_dice_and_the_cap_still_goes_by_dice():
    options = {"dice": 3, "hands": [1, 3], "exact": "transfer", "cap": True}
    assert table(["2", "134"], "0 bid 1x2", "1 challenge", **options).scores == [2, 2]
    with pytest.raises(BluffhouseError, match="cannot start with 4 dice"):
        Match(DICE, 2, {"dice": 3, "hands": [4, 1]})
