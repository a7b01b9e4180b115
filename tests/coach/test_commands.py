"""`review`, `analyse` and `odds`, as people run them."""

import json
import re
import shlex

import pytest

from bluffhouse import analyse
from tests.cli.conftest import bluffhouse  # noqa: F401 - a fixture
from tests.coach.games import dice_record
from tests.games.dice.editions import round_of

# ruff: noqa: F811
BLUNDER = dice_record("start 0", "roll 0 5", "roll 1 *", "0 bid 1x5", "1 challenge", dice=1)


def test_review(bluffhouse, tmp_path):
    record = BLUNDER | {"players": ["[red]Ann\x1b[2J", "小白"]}
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    told = bluffhouse("review", "game.json").stdout
    assert re.search(r"Round 1\s+The coach's move: Bid .*\s+The move made: Challenge\.", told)
    assert "[red]Ann" in told and "\x1b" not in told
    assert "教練的選擇" in bluffhouse("review", "game.json", "--lang", "zh-TW").stdout
    review = json.loads(bluffhouse("review", "game.json", "--json").stdout)
    assert review["players"][1]["turning_points"][0]["step"] == 5


def test_odds(bluffhouse):
    question = "odds", "7x5", "--dice", 20, "--mine", "1255*"
    assert "At least 7 fives among 20 dice: 79.1%" in bluffhouse(*question).stdout
    assert json.loads(bluffhouse(*question, "--json").stdout)["chance"] == pytest.approx(0.79076)


@pytest.mark.parametrize("arguments", [("review", "missing.json"), ("odds", "7x9", "--dice", 20)])
def test_bad_input_is_one_message(bluffhouse, arguments):
    done = bluffhouse(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_analyse(bluffhouse):
    question = "analyse", "dudo", "--sizes", "3,4,5", "--cup", "33556", "--bids", "2x3 3x3"
    view = round_of("dudo", ["222", "2222", "33556"], "0 bid 2x3", "1 bid 3x3").view(2)
    answer = json.loads(bluffhouse(*question, "--json").stdout)
    assert answer == analyse(view)
    assert [*answer] == ["source", "bid_true", "moves"]
    assert [*answer["moves"][0]] == ["move", "wins", "played"]
    told = bluffhouse(*question).stdout
    assert "94% by your dice" in told
    assert re.search(rf"{answer['moves'][0]['move']} +~\d+%", told)


def test_a_folder_is_summed_up_by_kind_with_commands_that_open_the_examples(bluffhouse, tmp_path):
    (tmp_path / "games").mkdir()
    sound = BLUNDER | {"steps": [*BLUNDER["steps"][:-1], "1 bid 2x5"]}
    for name, record in {"a": BLUNDER, "b": sound, "notes": {}}.items():
        record = record | {"players": ["Ann", "My bot (1)"]}
        (tmp_path / "games" / f"{name}.json").write_text(json.dumps(record))
    (result,) = json.loads(bluffhouse("review", "games", "--player", "my bot", "--json").stdout)[
        "results"
    ]
    (example,) = result["kinds"][0]["examples"]
    assert (result["games"], example["step"]) == (2, 5)
    assert result["kinds"][0]["points"] == example["percent"] / 2

    done = bluffhouse("review", "games", "--player", "My bot")
    assert "Challenging too soon" in done.stdout and "notes.json" in done.stderr
    command = shlex.split(re.search(r"bluffhouse (analyse .*)", done.stdout)[1])
    assert (
        json.loads(bluffhouse(*command, "--json").stdout)["moves"][0]["move"] == example["better"]
    )
    assert "Ann, My bot" in bluffhouse("review", "games").stderr
