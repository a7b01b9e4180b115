import json

import pytest
from typer.testing import CliRunner

from bluffhouse import coach, make_bot
from bluffhouse.cli.main import build_app
from bluffhouse.games.dice.coach import DiceCoach
from bluffhouse.games.dice.rules.moves import CHALLENGE
from tests.games.dice.editions import round_of


def odds(*words):
    result = CliRunner().invoke(build_app(), ["odds", *words, "--game", "dahua", "--json"])
    return json.loads(result.stdout) if result.exit_code == 0 else result.exception


def test_odds_count_a_full_cup_and_know_that_straights_are_rolled_again():
    assert odds("7x4", "--dice", "10", "--mine", "11444")["held"] == 6
    # Of 7,776 rolls 720 are straights, and 3,125 have no four, 120 straights among them.
    pure = odds("四個四齋", "--dice", "10", "--mine", "11444")
    assert pure["chance"] == pytest.approx(1 - (3125 - 120) / (7776 - 720))
    plain = odds("4x4z", "--dice", "10", "--mine", "11444", "--option", "straight=plain")
    assert plain["chance"] == pytest.approx(1 - 3125 / 7776)


def test_odds_follow_a_preset_and_the_round():
    words = ["4x4", "--dice", "10", "--mine", "11444", "--preset", "taiwan"]
    assert (odds(*words)["held"], odds(*words, "--round", "ones-bid")["held"]) == (5, 3)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("4x4 --dice 12", "coach.odds.whole-cups"),
        ("4x4 --dice 10 --mine 114", "coach.odds.whole-cups"),
        ("4x4 --dice 10 --mine 12345", "coach.odds.straight"),
        ("4x4 --dice 10 --round palifico", "coach.odds.round"),
        ("3x4 --dice 15", "dahua.under-minimum"),
    ],
)
def test_bad_odds_are_refused(words, reason):
    assert odds(*words.split()).reason == reason


@pytest.mark.parametrize(
    ("cups", "moves", "seat", "answer"),
    [
        (["44444", "22335"], ["0 bid 5x4", "1 double"], 0, "redouble"),
        (["22336", "22335"], ["0 bid 6x4", "1 double"], 0, "concede"),
        (["22336", "22335"], ["0 bid 8x4"], 1, "double"),
        (["22336", "22335", "22335"], ["0 bid 14x4z"], 2, "double"),
        (["22336", "22335", "44446"], ["0 bid 5x4"], 2, "None"),
    ],
)
def test_normal_uses_the_calls_sensibly(cups, moves, seat, answer):
    game = round_of("dahua", cups, *moves, lives=6, jump=True, doubling=True)
    assert str(make_bot("dahua", "normal", 1).choose(game.view(seat))) == answer


def test_a_review_marks_a_challenge_of_a_bid_that_was_in_the_cup():
    game = round_of("dahua", ["22336", "44446"], "0 bid 3x4", "1 challenge", lives=1)
    review = coach.review(game.record())
    (point,) = review["players"][1]["turning_points"]
    assert (point["move"], point["better"][:3]) == ("challenge", "bid")
    assert point["advice"]["key"] == "coach.advice"
    assert "coach.dice.note-estimated" in [note["key"] for note in review["notes"]]


def test_a_game_that_has_no_expert_yet_is_judged_by_normal():
    view, judge = (
        round_of("dahua", ["22336", "44446"], "0 bid 3x4").view(1),
        DiceCoach("dahua", False, "zhai"),
    )
    assert str(judge.judge(view, CHALLENGE, 0.04).better).startswith("bid")
    assert judge.NOTES[0].key == "coach.dice.note-rough"
