import json

import pytest

from bluffhouse import BluffhouseError
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import read_record

RECORD = {
    "format": 1,
    "game": "liars-dice",
    "players": ["Ann", "小白"],
    "options": {"dice": 1},
    "steps": ["start 0", "roll 0 3", "roll 1 *", "0 bid 2x3", "1 challenge"],
}
LAST = {"step": 5, "finished": True, "winner": 0, "scores": [1, 0], "legal": {}}


@pytest.fixture
def saved(tmp_path):
    def save(name="game.json", **changes):
        (tmp_path / name).write_text(json.dumps(RECORD | changes), encoding="utf-8")
        return name

    return save


def test_json_and_trace(bluffhouse, saved):
    assert json.loads(bluffhouse("replay", saved(), "--json").stdout) == LAST
    lines = [
        json.loads(line) for line in bluffhouse("replay", saved(), "--trace").stdout.splitlines()
    ]
    assert [line["step"] for line in lines] == [3, 4, 5]
    assert lines[1]["legal"] == {"1": ["bid 2x4", "bid 2x5", "bid 2x*", "challenge"]}


def test_a_last_position_with_a_move_to_make_is_printed_once(bluffhouse, saved):
    assert bluffhouse("replay", saved(steps=RECORD["steps"][:4]), "--trace").stdout.count("\n") == 2


def test_words_follow_the_locale_and_the_flag(bluffhouse, saved):
    assert "小白 challenges Ann's 2 threes!" in bluffhouse("replay", saved()).stdout
    assert "小白抓Ann" in bluffhouse("replay", saved(), LANGUAGE="zh_TW").stdout
    assert "Ann獲勝" in bluffhouse("replay", saved(), "--lang", "zh-TW", LC_ALL="C").stdout


def test_an_impossible_step_stops_everything_and_earlier_lines_stand(bluffhouse, saved):
    bad = saved("bad.json", steps=[*RECORD["steps"][:4], "1 bid 1x1"])
    result = bluffhouse("replay", saved(), bad, saved(), "--trace")
    assert (result.returncode, result.stdout.count("\n"), result.stderr.count("\n")) == (2, 5, 1)
    assert result.stderr.startswith("bad.json: Step 5 (“1 bid 1x1”): That does not beat 2 threes.")


def test_names_cannot_drive_the_terminal(bluffhouse, saved):
    printed = bluffhouse("replay", saved(players=["\x1b[2J\nAnn", "[red]{seat}"])).stdout
    assert "\x1b" not in printed
    assert "[red]{seat} is out." in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(RECORD | {"note": 1}, ensure_ascii=False, indent=2, sort_keys=True)
    (tmp_path / "a").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_record(tmp_path / "a") == RECORD


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b'{\n"format": 1,,}', "Line 2, column 13"),
        (b'{\n"game": "\x81\xff"}', "not Unicode: line 2 "),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 5_300_000, "5 MB"),
        (b'{"steps": [], "steps": []}', "“steps” is given twice"),
        ({"format": 2}, "newer Bluffhouse"),
        ({"game": "chess"}, "no game “chess”"),
        ({"players": ["Ann"]}, "2 to 6 players"),
        ({"options": {"dise": 1}}, "Did you mean “dice”"),
        ({"options": {"dice": True}}, "whole number from 1 to 5"),
        ({"steps": ["start 0", 3]}, "Step 2 must be text"),
        ({"steps": ["start 0", "roll 0 33"]}, "Step 2 .* rolls 1 die, not 2"),
        ({"steps": [*RECORD["steps"], "0 challenge"]}, "Step 6 .* over"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_record_is_told_its_place_and_cause(tmp_path, content, message):
    data = content if isinstance(content, bytes) else json.dumps(RECORD | content).encode()
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(BluffhouseError, match=message):
        Playthrough.from_record(read_record(tmp_path / "a"))
