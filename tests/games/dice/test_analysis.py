"""What is best in a position, and the positions of the study board."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from bluffhouse import BluffhouseError, Match, analyse, coach
from bluffhouse.coach import puzzles
from bluffhouse.core.coaching import as_json
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import load_spec
from bluffhouse.games.dahua import rules as dahua
from bluffhouse.games.dice.bots.expert.bot import ExpertBot
from bluffhouse.games.dice.coach.analysis import Analysis
from bluffhouse.games.dice.coach.board import board
from bluffhouse.games.dice.coach.positions import position_of, typed_position, view_of
from bluffhouse.games.dice.rules.arrays import cup_chances
from bluffhouse.games.dice.rules.moves import CHALLENGE
from bluffhouse.games.dice.rules.probability import cups
from tests.coach.games import play, words
from tests.games.dice.editions import decisions, every_dice_game, round_of


def position(game="dudo", scores=(3, 3), cup="335", bids="", kind=None, **options):
    return typed_position(game, options, [*scores], kind, cup, bids)


def dealt(wanted, seed=0):
    steps = load_spec(wanted["game"]).study().deal(wanted, Random(seed))
    names = ["?"] * len(wanted["scores"])
    record = {"format": 1, "game": wanted["game"], "players": names, "steps": steps}
    return Playthrough.from_record(record | {"options": wanted["options"]})


@every_dice_game
def test_any_decision_has_a_sound_answer_which_its_position_gives_again(game):
    for view in Random(0).sample([*decisions(game, 10)], 14):
        answer, wanted = analyse(view), position_of(view)
        wins = [move["wins"] for move in answer["moves"]]
        assert wins == sorted(wins, reverse=True) and 0 <= wins[-1] <= wins[0] <= 1
        assert sum(move["played"] for move in answer["moves"]) == pytest.approx(1, abs=0.01)
        assert {move["move"] for move in answer["moves"]} <= {*map(str, view.legal), None}
        assert (answer["bid_true"] is None) == (not view.bids)
        assert str(coach.hint(game, view).move) == str(answer["moves"][0]["move"])
        again = analyse(view_of(wanted))
        assert [move["wins"] for move in again["moves"]] == pytest.approx(wins, abs=0.002)
        assert position_of(dealt(wanted).view(0)) == wanted
        shown = as_json(board(wanted))
        said = [
            shown["answer"]["why"],
            *(way["words"] for it in shown.get("by_cup", ()) for way in it["ways"]),
        ]
        assert all(map(words, said))


@pytest.mark.parametrize(
    ("game", "scores", "cup", "bids", "raised"),
    [("liars-dice", (4, 4), "1123", "5x5", "bid 3x*"), ("dudo", (5, 5), "23346", "6x5", "bid 3x1")],
)
def test_a_hopeless_raise_over_a_wild_bid_is_costly(game, scores, cup, bids, raised):
    analysis = Analysis(view_of(position(game, scores, cup, bids)))
    (move,) = (it for it in analysis.moves if str(it) == raised)
    assert analysis.best == CHALLENGE and analysis.cost(move) > 0.15


def test_a_bid_that_cannot_be_true_is_not_advised_over_a_call_as_good():
    wanted = position("dudo", (2, 5), "11233", "2x6 3x3 3x5 2x1 3x1")
    assert Analysis(view_of(wanted)).best == CHALLENGE


def test_the_rival_on_the_board_plays_as_the_expert_does():
    view = round_of("dudo", ["22345", "11455"], "0 bid 6x3").view
    moves, chances = ExpertBot().strategies(view(1), cups(5))
    challenges = cup_chances(view(1).options, 5) @ chances[:, moves.index(CHALLENGE)]
    shown = as_json(board(position_of(view(0))))["rival_moves"]
    (share,) = (it["played"] for it in shown if it["move"] == "challenge")
    assert share == pytest.approx(challenges, abs=0.001)


def test_a_hint_a_review_a_puzzle_and_the_board_agree():
    record = play("dudo", ["random"] * 3, {"dice": 3}, 4).record()
    points = [point for it in coach.review(record)["players"] for point in it["turning_points"]]
    assert len(points) > 3
    for point in points:
        view = view_of(point["study"])
        puzzle = puzzles.turning_point(record | {"steps": record["steps"][: point["step"]]})
        best = analyse(view)["moves"][0]
        assert point["better"] == puzzle.moves[0].move == best["move"]
        assert point["better"] == str(coach.hint("dudo", view).move)
        assert puzzle.moves[0].chance == pytest.approx(best["wins"], abs=0.001)
        later = point["study"] | {"moves": [*point["study"]["moves"], point["move"]]}
        if point["move"].startswith("bid"):
            last = board(later).last_move
            assert last.best.wins - last.made.wins == pytest.approx(point["cost"], abs=0.002)


def test_one_die_each_is_solved_and_a_table_is_estimated():
    small = analyse(round_of("liars-dice", ["3", "2"], "0 bid 2x4").view(1))
    assert small["bid_true"]["by_dice"] == 0
    assert (small["moves"][0]["move"], small["moves"][0]["wins"]) == ("challenge", 1)
    assert analyse(round_of("liars-dice", ["3", "2"]).view(0))["source"] == "solved"
    assert analyse(view_of(position(scores=(3, 4, 5))))["source"] == "estimate"


def test_a_last_life_is_won_by_a_challenge_as_often_as_the_bidding_makes_the_bid_false():
    cups, lines = ("11346", "22346", "15555"), ("6x2", "3x5 4x5 6x5", "3x4z", "4x6 5x3")
    for cup, bids in product(cups, lines):
        answer = analyse(view_of(position("dahua", (1, 1), cup, bids)))
        wins = {move["move"]: move["wins"] for move in answer["moves"]}
        assert wins["challenge"] == pytest.approx(1 - answer["bid_true"]["by_bidding"], abs=1e-3)


def test_a_hopeless_raise_is_seen_through_after_a_bid_that_the_expert_never_makes():
    analysis = Analysis(view_of(position("dahua", (1, 1), "11346", "6x2")))
    assert str(analysis.best) == "challenge"
    assert analysis.wins(dahua.Bid(8, 2)) < analysis.wins(analysis.best) - 0.3


def test_bids_on_a_face_make_it_likelier_at_a_table():
    for game, face in product(("liars-dice", "dudo"), "2345"):
        wanted = position(game, (5, 5, 3), "234", f"3x{face} 4x{face}")
        true = analyse(view_of(wanted))["bid_true"]
        assert true["by_bidding"] > true["by_dice"]


def test_a_comma_ends_a_move():
    wanted = position("liars-dice", (5, 4), "1255*", "3x2, reveal 3, 4 3", reroll=True)
    assert wanted["moves"] == ["3x2", "reveal 3", "4 3"]


def test_a_double_says_something_of_the_doublers_cup():
    before, after = (
        board(position("dahua", (3, 3), "22556", bids, doubling=True) | {"seat": 0}).holdings
        for bids in ("4x5", "4x5 double")
    )
    assert not before
    assert after[0].faces[4] < after[0].usual


def test_playing_on_deals_cups_that_fit_the_bids():
    wanted = position(scores=(5, 5), cup="22356", bids="3x4 3x5 4x4")
    (expected,) = board(wanted).holdings
    faces = Counter(die for seed in range(400) for die in dealt(wanted, seed).state.cups[1])
    assert faces[4] / 400 == pytest.approx(expected.faces[3], abs=0.2)
    assert expected.faces[3] > 1.3 * expected.usual


def test_a_game_that_was_set_up_goes_on_and_its_record_reads_back():
    record = dealt(position(scores=(1, 3, 2), cup="335", bids="1x3", kind="palifico")).record()
    assert record["steps"][0] == "start 2 with 3 2 1 palifico"
    match = Match.from_record(record, seed=1)
    assert (match.view(0).mode, match.state.had_palifico) == (1, (2,))
    match.play(0, "challenge")
    assert sum(match.scores) == 5 and Match.from_record(match.record()).scores == match.scores


@pytest.mark.parametrize(
    "bids",
    [
        "2x3 3x3",
        "2x3,3x3",
        " 2 3, 3 3 ",
        "two threes; three threes",
        "２×３　３×３",
        "兩個三、三個三",
    ],
)
def test_bids_are_read_as_people_type_them(bids):
    assert view_of(position(bids=bids)) == view_of(position(bids="bid 2x3 bid 3x3"))


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"cup": "33"}, "player 1's, who has 3 dice in it, not 2"),
        ({"cup": "337"}, "no “7”"),
        ({"scores": (3, 6)}, "from 1 to 5 dice"),
        ({"scores": (3, 0)}, "from 1 to 5 dice"),
        ({"scores": (3,)}, "2 to 8"),
        ({"bids": "3x3 2x4"}, "Move 2, “2x4”: That does not beat 3 threes"),
        ({"bids": "7x3"}, "from 1 to 6"),
        ({"bids": "2x3 dudo"}, "would end the round"),
        ({"bids": "2x3 pass"}, "Move 2, “pass”"),
        ({"kind": "palifico"}, "three players or more"),
        ({"kind": "palifico", "scores": (1, 3, 3), "palifico": False}, "no palifico rounds"),
        ({"game": "dahua", "cup": "23456"}, "straight"),
        ({"game": "dahua", "scores": (4, 1)}, "from 1 to 3 lives"),
        ({"game": "liars-dice", "scores": (20, 20), "calza": True}, "only 30 dice"),
        ({"game": "liars-dice", "bids": "1x2 reveal 3333 2x3", "reroll": True}, "Move 2"),
    ],
)
def test_an_impossible_position_says_why(given, said):
    with pytest.raises(BluffhouseError, match=said):
        view_of(position(**given))


def test_a_huge_cup_is_read_from_a_sample():
    wanted = position("liars-dice", (27, 3), "335", "14x2", exact="transfer")
    true = analyse(view_of(wanted))["bid_true"]
    assert true["by_dice"] < true["by_bidding"] < 0.5


def test_only_a_dice_seat_with_a_move_can_be_analysed():
    market, dice = Match("wind-cloud-sun", seed=1), Match("dudo", 2, seed=1)
    for view, said in (market.view(0), "Only a dice game"), (dice.view(None), "no move"):
        with pytest.raises(BluffhouseError, match=said):
            analyse(view)
