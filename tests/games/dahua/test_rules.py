from functools import partial

import pytest

from bluffhouse import BluffhouseError, Match, UnreadableMove
from bluffhouse.core.encoding import load_encoding
from bluffhouse.games.dahua import GAME, Bid
from tests.games.dice.editions import lowest, refusal, round_of

table = partial(round_of, "dahua")
CUPS = ["11234", "22456", "44566"]


def after(bids, **options):
    return table(CUPS, *[f"{seat} bid {bid}" for seat, bid in enumerate(bids)], **options)


@pytest.mark.parametrize(
    ("bids", "options", "raises"),
    [
        ([], {}, "3x1 4x2 4x3 4x4 4x5 4x6 4x2z 4x3z 4x4z 4x5z 4x6z"),
        (["5x5"], {}, "5x6 5x2z 5x3z 5x4z 5x5z 5x6z 5x1 6x2 6x3 6x4 6x5"),
        (["4x5z"], {}, "4x6z 4x1 5x2z 5x3z 5x4z 5x5z 8x2 8x3 8x4 8x5 8x6"),
        (["8x1"], {}, "9x2z 9x3z 9x4z 9x5z 9x6z 9x1"),
        (["6x6"], {"zhai": "plus-two"}, "5x2z 5x3z 5x4z 5x5z 5x6z 5x1 7x2 7x3 7x4 7x5 7x6"),
        (["4x1"], {"zhai": "plus-two"}, "6x2 6x3 6x4 6x5 6x6 5x2z 5x3z 5x4z 5x5z 5x6z 5x1"),
        (["4x5"], {"zhai": "off"}, "4x6 4x1 5x2 5x3 5x4 5x5"),
        ([], {"zhai": "off", "minimum": False}, "1x2 1x3 1x4 1x5 1x6 1x1"),
    ],
)
def test_the_lowest_raises(bids, options, raises):
    assert lowest(after(bids, **options)) == raises.split()


@pytest.mark.parametrize(
    ("cup", "bid", "options", "found"),
    [
        ("11444", "4x4", {}, 6),
        ("11111", "4x4", {}, 6),
        ("44444", "4x4", {}, 7),
        ("11111", "4x1", {}, 7),
        ("11444", "4x4z", {}, 3),
        ("44444", "4x4", {"full_cups": False}, 5),
        ("12345", "4x4", {"straight": "zero"}, 0),
        ("12345", "4x4", {"straight": "plain"}, 2),
    ],
)
def test_what_a_cup_counts(cup, bid, options, found):
    game = table([cup, "22333"], f"0 bid {bid}", "1 challenge", **options)
    assert game.view().showdown.found == found


def test_without_zhai_ones_are_wild_until_they_are_bid():
    for first, found in (("4x2", 6), ("4x1", 4)):
        game = after([first, "5x4"], zhai="off")
        game.apply_step("2 challenge")
        assert game.view().showdown.found == found


def test_a_straight_is_shown_to_all_and_rolled_again_with_fresh_dice():
    tables = (Match("dahua", 8, seed=seed) for seed in range(50))
    match = next(match for match in tables if match.view().straights)
    seat, straight = match.view().straights[0]
    assert len(set(straight)) == 5 > len(set(match.view(seat).cup))
    assert {"seat": seat, "dice": straight} in [event.args for event in match.view().history]


@pytest.mark.parametrize(
    ("bid", "answers", "lives"),
    [
        ("6x4", ["0 accept"], [5, 5, 3]),
        ("7x4", ["0 accept"], [3, 5, 5]),
        ("6x4", ["0 concede"], [4, 5, 5]),
        ("7x4", ["0 redouble", "2 accept"], [1, 5, 5]),
        ("7x4", ["0 redouble", "2 concede"], [5, 5, 3]),
    ],
)
def test_doubling_out_of_turn(bid, answers, lives):
    game = table(CUPS, f"0 bid {bid}", "2 double", lives=5, jump=True, doubling=True)
    assert (game.to_move, game.may_interrupt) == ([0], [])
    assert refusal(game, 0, "8x4").reason == "dahua.must-answer-double"
    for answer in answers:
        game.apply_step(answer)
    view = game.view()
    assert (game.scores, view.on_turn) == (lives, lives.index(min(lives)))
    assert view.showdown.doubled == len(answers)


def test_first_out_names_the_loser_and_the_winner_after_them():
    game = table(CUPS, "0 bid 4x4", "1 challenge", lives=1, ending="first-out")
    view = game.view()
    assert (view.loser, game.game.present(view)["loser"], game.winner) == (1, 1, 2)
    assert [event.key for event in view.history[-2:]] == ["dahua.event.loser", "dahua.event.win"]
    assert table(CUPS[:2], "0 bid 4x4", "1 challenge", lives=1).view().loser is None


@pytest.mark.parametrize(
    ("bids", "options", "move", "words"),
    [
        ([], {}, "3x6", "one more than the number of players.* 4 sixes"),
        (["3x1"], {"zhai": "plus-two"}, "4x6", "two more.* 5 sixes"),
        (["4x2"], {"zhai": "plus-two"}, "3x6z", "number of players.* 4 pure sixes"),
        (["5x2"], {}, "4x6z", "at least the same count.* 5 pure sixes"),
        (["4x2z"], {}, "7x6", "twice the count.* 8 sixes"),
        (["4x1"], {}, "4x6z", "does not beat 4 ones.* 5 pure sixes"),
        ([], {"zhai": "off"}, "4x3z", "without pure bids.* 4 threes"),
        (["4x2"], {}, "double", "without doubling"),
        (["4x2"], {"doubling": True}, "accept", "nothing to answer"),
    ],
)
def test_a_refusal_says_why_and_what_would_do(bids, options, move, words):
    with pytest.raises(BluffhouseError, match=words):
        after(bids, **options).apply_move(len(bids), move)


@pytest.mark.parametrize(
    ("move", "typed"),
    [
        ("bid 4x5z", ["四個五齋", "4個5 齋", "4x5z", "4 5 Z", "4 fives pure", "4 pure fives"]),
        ("bid 8x5", ["八個五", "八個五飛", "8 fives", "8 5 fly"]),
        ("bid 4x1", ["四個一", "四個一齋", "4x1z", "四個么", "4 aces"]),
        ("challenge", ["開", "開！", "抓", "open"]),
        ("bid 4x5z", ["四个五斋", "4个5 斋", "叫四个五斋"]),
        ("bid 8x5", ["八个五飞", "八个五破斋"]),
        ("challenge", ["开", "开！", "跳开"]),
        ("double", ["劈"]),
        ("redouble", ["反劈"]),
        ("concede", ["認輸", "认输", "fold"]),
    ],
)
def test_moves_are_read_as_people_type_them(move, typed):
    assert {str(GAME.read_move(text)) for text in typed} == {move}


@pytest.mark.parametrize("text", ["2x*", "calza", "4x5zz", "4 pure fives fly", "齋"])
def test_unreadable_moves(text):
    with pytest.raises(UnreadableMove):
        GAME.read_move(text)


def test_the_documented_numbers_hold():
    game = table(CUPS, "0 bid 4x5z", "1 double", doubling=True)
    encoding, view = load_encoding("dahua", 3, game.options), game.view(0)
    assert [*map(encoding.name, encoding.legal(view))] == ["accept", "concede", "redouble"]
    assert (encoding.actions, encoding.spell(view, Bid(4, 5, zhai=True))) == (534, (48,))
    seen = encoding.observe(view)
    assert len(seen) == 678
    options = {0: 5, 1: 3, 5: 1, 6: 1, 10: 1}
    cup_bid_and_stake = {11: 2, 12: 1, 13: 1, 14: 1, 26: 4, 29: 2}
    seats = {30: 3, 31: 1, 32: 1, 42: 4, 45: 3, 59: 1, 60: 3}
    filled = {entry: value for entry, value in enumerate(seen) if value}
    assert filled == options | cup_bid_and_stake | seats | {192: 1}
