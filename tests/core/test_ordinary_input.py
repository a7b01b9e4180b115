"""Files as people save them, and numbers as programs hold them."""

import json
from pathlib import Path

import numpy as np
import pytest

from bluffhouse import BluffhouseError, Match, OutOfTurn, make_bot
from bluffhouse.core.records import parse_record
from bluffhouse.core.rulesfile import parse_rules
from bluffhouse.core.textfile import decode
from bluffhouse.locales import LANGUAGES

INPUTS = Path(__file__).with_name("inputs")


def record(name, lang="en"):
    return parse_record(decode((INPUTS / name).read_bytes(), lang))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ["big5-comment.toml", "gbk-comment.toml"])
def test_a_comment_may_be_in_any_encoding(name, lang):
    for extra in (b"", b"# \x81\xff\x90\n"):
        text = decode((INPUTS / name).read_bytes() + extra, lang, has_comments=True)
        assert parse_rules("wind-cloud-sun", text) == {"rounds": 7}


@pytest.mark.parametrize("name", ["big5-names.json", "smart-quotes.json", "full-width-comma.json"])
def test_a_record_from_an_ordinary_editor_replays(name):
    match = Match.from_record(record(name, "zh-TW"))
    assert (sorted(match.names), match.names[match.winner]) == (["小白", "阿花"], "小白")


@pytest.mark.parametrize(
    ("text", "encoding", "lang"),
    [
        ("José Müller “Ça”", "cp1252", "en"),
        ("José", "cp1252", "zh-TW"),
        ("許功蓋 阿花", "cp950", "en"),
        ("小白 阿花", "gbk", "zh-TW"),
        ("北京北京", "gbk", "zh-CN"),
        ("彧兒", "cp950", "zh-TW"),
    ],
)
def test_older_code_pages_are_told_apart(text, encoding, lang):
    assert decode(f'"{text}"'.encode(encoding), lang) == f'"{text}"'


@pytest.mark.parametrize("data", ["陳".encode("cp950") + b"\xff\x81", "北京".encode("gbk") * 2])
def test_an_encoding_that_cannot_be_told_is_refused_with_its_line(data):
    with pytest.raises(BluffhouseError, match=r"Line 2 .* cannot be told"):
        decode(b'first\n"#' + data + b'"', "en", has_comments=True)


def test_marks_within_names_are_left_alone():
    names = ["“Ace”，Ann", 'a "b" ：c', "［x］"]
    text = json.dumps(Match("liars-dice", names=names).record(), ensure_ascii=False)
    assert parse_record(text)["players"] == names


def test_a_stray_character_is_named():
    with pytest.raises(BluffhouseError, match="Line 2, column 1: JSON cannot have “。”"):
        parse_record('{"format": 1\n。}')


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
