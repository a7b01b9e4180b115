from functools import partial

import pytest

from bluffhouse import BluffhouseError, Match, UnreadableMove, make_bot
from bluffhouse.core.encoding import load_encoding
from bluffhouse.games.dudo import GAME, Bid
from tests.games.dice.editions import lowest, refusal, rolls, round_of

table = partial(round_of, "dudo")
CUPS = ["11234", "23456", "44566"]
# Seat 0 drops to one die, and opens a palifico round.
TO_PALIFICO = [["23", "45", "6"], "0 bid 5x2", "1 challenge", *rolls("1", "13", "3")]


@pytest.mark.parametrize(
    ("bids", "options", "raises"),
    [
        ([], {}, "1x2 1x3 1x4 1x5 1x6"),
        (["5x4"], {}, "5x5 5x6 6x2 6x3 6x4 3x1"),
        (["4x4"], {}, "4x5 4x6 2x1 5x2 5x3 5x4"),
        (["4x4", "2x1"], {}, "5x2 5x3 5x4 5x5 5x6 3x1"),
        (["4x4"], {"ones": "wild"}, "4x5 4x6 5x2 5x3 5x4"),
        (["4x4"], {"ones": "plain"}, "4x5 4x6 5x1 5x2 5x3 5x4"),
        (["4x4"], {"raises": "strict"}, "4x5 4x6 2x1 5x4"),
    ],
)
def test_the_lowest_raises(bids, options, raises):
    moves = [f"{seat} bid {bid}" for seat, bid in enumerate(bids)]
    assert lowest(table(CUPS, *moves, **options)) == raises.split()


@pytest.mark.parametrize(
    ("moves", "options", "scores", "opener"),
    [
        (["0 bid 6x4", "1 challenge"], {}, [5, 4, 5], 1),
        (["0 bid 7x4", "1 challenge"], {}, [4, 5, 5], 0),
        (["0 bid 5x4", "1 challenge"], {"ones": "plain"}, [4, 5, 5], 0),
        (["0 bid 2x2", "1 bid 3x1", "2 challenge"], {}, [5, 4, 5], 1),
        (["0 bid 6x4", "1 spot-on"], {"spot_on": True}, [4, 5, 4], 1),
        (["0 bid 5x4", "1 spot-on"], {"spot_on": True}, [5, 4, 5], 1),
        (["0 bid 6x4", "2 calza"], {"calza": True, "dice": 6, "hands": [5] * 3}, [5, 5, 6], 2),
        (["0 bid 1x4", "2 calza"], {"calza": True, "dice": 6, "hands": [5] * 3}, [5, 5, 4], 2),
    ],
)
def test_a_showdown(moves, options, scores, opener):
    game = table(CUPS, *moves, **options)
    assert (game.scores, game.view().on_turn) == (scores, opener)


def test_a_palifico_round_has_no_wild_aces_and_only_a_last_die_changes_its_face():
    game = table(*TO_PALIFICO, calza=True)
    assert lowest(game)[0] == "1x1"
    game.apply_step("0 bid 1x3")
    assert (lowest(game), game.may_interrupt) == (["2x3"], [])
    assert refusal(game, 1, "2x4").reason == "dudo.palifico-face"
    assert refusal(game, 2, "calza").reason == "dudo.calza-palifico"
    game.apply_step("1 bid 3x3")
    assert lowest(game) == ["3x4", "3x5", "3x6", "4x1", "4x2", "4x3"]
    game.apply_step("2 challenge")
    assert (game.view().showdown.found, game.scores) == (2, [1, 1, 1])


def test_two_players_have_no_palifico():
    game = table(["23", "45"], "0 bid 4x2", "1 challenge")
    assert (game.scores, game.view().mode) == ([1, 2], 0)


@pytest.mark.parametrize(
    ("bids", "options", "move", "words"),
    [
        ([], {}, "2 aces", "opening bid cannot be on aces.* 1 two"),
        (["5x4"], {}, "2 aces", "half the count of 5 fours.* 3 aces"),
        (["4x4", "2x1"], {}, "4x6", "twice the count and one more.* 5 sixes"),
        (["4x4"], {}, "4x3", "does not beat 4 fours.* 5 threes"),
        (["4x4"], {"ones": "wild"}, "3x1", "cannot be bid.* 4 fives"),
        (["4x4"], {"raises": "strict"}, "5x6", "other unchanged.* 4 sixes"),
        (["4x4"], {}, "16x6", "from 1 to 15"),
        (["4x4"], {}, "spot on", "without spot on"),
    ],
)
def test_a_refusal_says_why_and_what_would_do(bids, options, move, words):
    game = table(CUPS, *[f"{seat} bid {bid}" for seat, bid in enumerate(bids)], **options)
    with pytest.raises(BluffhouseError, match=words):
        game.apply_move(len(bids), move)


@pytest.mark.parametrize(
    ("move", "typed"),
    [
        ("bid 3x1", ["3 aces", "three aces", "3 ones", "3x1", "三個一", "3個么"]),
        ("bid 1x6", ["one six", "1 6"]),
        ("bid 12x6", ["12 sixes", "12 6's", "十二個六"]),
        ("challenge", ["dudo", "Dudo!", "liar", "抓", "开"]),
        ("spot-on", ["spot on", "Spot-On", "exact", "剛剛好", "刚刚好"]),
        ("calza", ["Calza!"]),
    ],
)
def test_moves_are_read_as_people_type_them(move, typed):
    assert {str(GAME.read_move(text)) for text in typed} == {move}


@pytest.mark.parametrize("text", ["2 stars", "2x*", "3x7", "3x4z", "double", "reveal 3"])
def test_other_games_moves_are_unreadable(text):
    with pytest.raises(UnreadableMove):
        GAME.read_move(text)


def test_hands_set_each_seats_dice_up_to_the_dice_option():
    match = Match("dudo", 3, {"hands": [1, 4, 2]})
    assert [len(match.view(seat).cup) for seat in range(3)] == match.scores == [1, 4, 2]
    for hands in ([1, 4], [1, 6, 2], [0, 1, 1]):
        with pytest.raises(BluffhouseError, match="hands"):
            Match("dudo", 3, {"hands": hands})


@pytest.mark.parametrize(("bids", "call"), [("1x2 2x4", "calza"), ("1x2 3x4", "None")])
def test_normal_calls_calza_when_exact_is_likelier_than_not(bids, call):
    moves = [f"{seat} bid {bid}" for seat, bid in enumerate(bids.split())]
    game = table(["4", "4", "3"], *moves, dice=2, hands=[1, 1, 1], calza=True, ones="wild")
    assert str(make_bot("dudo", "normal").choose(game.view(0))) == call


def test_the_documented_numbers_hold():
    game = table(*TO_PALIFICO, "0 bid 2x3", spot_on=True)
    encoding, view = load_encoding("dudo", 3, game.options), game.view(1)
    assert encoding.legal(view) == [0, 2, 18, 24]
    assert (encoding.actions, encoding.move(view, [291])) == (292, Bid(48, 6))
    seen = encoding.observe(view)
    assert len(seen) == 388
    table_part = {0: 2, 4: 1, 6: 1, 7: 1, 9: 1, 15: 2, 19: 1}
    seats_1_2_0 = {20: 2, 21: 1, 30: 1, 40: 1, 42: 1, 45: 2, 49: 1}
    filled = {entry: value for entry, value in enumerate(seen) if value}
    assert filled == table_part | seats_1_2_0 | {108: 3}
