"""Files as people save them, and numbers as programs hold them."""

import json
from pathlib import Path

import numpy as np
import pytest

from bluffhouse import BluffhouseError, Match, OutOfTurn, make_bot
from bluffhouse.core.records import parse_record, read_record, write_record
from bluffhouse.core.rulesfile import dump_rules, parse_rules, read_given
from bluffhouse.core.textfile import decode
from tests.lab.helpers import WCS

INPUTS = Path(__file__).with_name("inputs")


@pytest.mark.parametrize("name", ["big5-comment.toml", "gbk-comment.toml"])
def test_a_comment_may_be_in_any_encoding(name):
    for extra in (b"", b"# \x81\xff\x90\n", b'ties = "auto" # "\xe9\n', "＃".encode() + b"\xe9"):
        assert parse_rules(WCS, decode((INPUTS / name).read_bytes() + extra)) == {"rounds": 7}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("big5-names.json", "not Unicode: line 1 .* Save the file as UTF-8"),
        ("cyrillic-names.json", "not Unicode: line 5 .* Save the file as UTF-8"),
        ("smart-quotes.json", "Line 2, column 60: JSON cannot have ““”"),
        ("full-width-comma.json", "Line 2, column 58: JSON cannot have “，”"),
        ("cut-off-string.json", "This is not a record"),
    ],
)
def test_a_record_that_is_not_unicode_json_is_told_why(name, message):
    with pytest.raises(BluffhouseError, match=message):
        read_record(INPUTS / name)


@pytest.mark.parametrize("key", ["%s", '"%s"', '"#%s"', "'#%s'"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван", "cp1251"), ("José", "cp1252"), ("許功", "cp950"), ("北京", "gbk")],
)
def test_a_card_name_that_is_not_unicode_is_refused_with_its_line(key, name, encoding):
    text = f"# {name}\r\n[markets]\r\n{key % name} = {{ corn = 1, sugar = 1, dye = 1 }}"
    with pytest.raises(BluffhouseError, match="not Unicode: line 3 "):
        parse_rules(WCS, decode(text.encode(encoding)))


def test_a_replacement_character_in_a_name_survives_saving(tmp_path):
    markets = {name: {"corn": 1, "sugar": 1, "dye": 1} for name in "abcd\ufffd"}
    record = Match(WCS, 3, {"markets": markets}, names=["Jos\ufffd", "B", "C"]).record()
    write_record(tmp_path / "a", record)
    assert read_record(tmp_path / "a") == record
    assert parse_rules(WCS, dump_rules(WCS, {"markets": markets}))["markets"] == markets


def test_a_mistake_above_a_long_list_names_its_own_line():
    with pytest.raises(BluffhouseError, match="Line 1: Option “rounds”"):
        read_given(WCS, INPUTS / "wrong-line.toml", 4)


def test_marks_within_names_are_left_alone():
    names = ["“Ace”，Ann", 'a "b" ：c', "［x］"]
    text = json.dumps(Match("liars-dice", names=names).record(), ensure_ascii=False)
    assert parse_record(text)["players"] == names


def test_an_invisible_character_is_named_by_its_code_point():
    with pytest.raises(BluffhouseError, match=r"Line 2, column 1: .* \(U\+00A0\)"):
        parse_record('{"format": 1,\n\xa0"game": "dudo"}')


def test_numpy_integers_are_taken_for_ints():
    def played(number):
        options = {"dice": number(2), "hands": [number(1), number(2), number(2)]}
        match = Match("liars-dice", number(3), options, number(7))
        bot = make_bot("liars-dice", "easy", number(1))
        while not match.finished:
            seat = number(match.to_move[0])
            match.play(seat, bot.choose(match.view(seat)))
        return json.dumps(match.record())

    assert played(np.int64) == played(np.uint8) == played(int)
    with pytest.raises(OutOfTurn):
        Match("liars-dice").view(True)
