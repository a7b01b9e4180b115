import json
import re
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from rich.cells import cell_len

from bluffhouse import Match

FIRST_MOVES = "1\n" * 400


def record(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "table",
    [
        ["liars-dice", "--option", "calza=on", "--option", "reroll=true"],
        ["wind-cloud-sun", "--players", 3, "--lang", "zh-TW"],
    ],
)
def test_a_whole_game_is_the_same_under_any_hash_seed(bluffhouse, tmp_path, table):
    first, second = (
        bluffhouse("play", *table, "--seed", 1, "--save", "a", typed=FIRST_MOVES, PYTHONHASHSEED=n)
        for n in "12"
    )
    assert (first.returncode, first.stderr, first.stdout) == (0, "", second.stdout)
    assert Match.from_record(record(tmp_path / "a")).finished


@pytest.mark.parametrize(
    ("locale", "typed", "heading", "bot"),
    [
        ("zh_CN.UTF-8", "规则\n离开\n", "斋与飞", "老王"),
        ("zh_HK.UTF-8", "規則\n離開\n", "齋與飛", "阿福"),
    ],
)
def test_commands_and_bots_are_in_the_locales_chinese(
    bluffhouse, tmp_path, locale, typed, heading, bot
):
    played = bluffhouse("play", "dahua", "--save", "a", typed=typed + FIRST_MOVES, LANGUAGE=locale)
    assert heading in played.stdout
    assert bot in record(tmp_path / "a")["players"]
    assert not Match.from_record(record(tmp_path / "a")).finished


def test_a_wrong_move_says_why_and_asks_again(bluffhouse, tmp_path):
    start = {"format": 1, "game": "liars-dice", "players": ["小白", "[b]Bo"], "steps": ["start 0"]}
    (tmp_path / "a").write_text(json.dumps(start), encoding="utf-8")
    typed = "LIAR\n11x2\n99\nwhat\n?\nhint\n３個４\n"
    printed = bluffhouse("play", "--resume", "a", "--seed", 1, typed=typed).stdout
    for words in (
        "opener must bid",
        "from 1 to 10",
        "numbered 1 to 60",
        "not a move",
        "60) bid 10x*",
    ):
        assert words in printed
    assert "Expert plays it" in printed
    assert "0 bid 3x4" in record(tmp_path / "a")["steps"]
    table = re.search("╭.*?╯", printed, re.DOTALL)[0]
    assert "[b]Bo" in table
    assert len(set(map(cell_len, table.splitlines()))) == 1


def test_end_of_input_saves_and_the_game_goes_on_from_there(bluffhouse, tmp_path):
    left = bluffhouse("play", "wind-cloud-sun", "--bots", "easy", typed="1\n1\n")
    path = tmp_path / re.search("Saved to (.*)", left.stdout)[1]
    assert left.stdout.endswith("--bots easy\n")
    before = record(path)["steps"]
    assert bluffhouse("play", "--resume", path, typed=FIRST_MOVES).returncode == 0
    assert record(path)["steps"][: len(before)] == before
    assert Match.from_record(record(path)).finished


def test_ctrl_c_saves(tmp_path):
    command = [sys.executable, "-u", "-m", "bluffhouse", "play", "wind-cloud-sun", "--save", "a"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def heed_ctrl_c():  # a test run in the background would hand down its deafness
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heed_ctrl_c, **pipes) as game:
        next(line for line in game.stdout if line.startswith(b"Your move"))
        next(byte for byte in iter(partial(game.stdout.read, 1), b"") if byte == b">")
        time.sleep(0.5)  # Python holds back a signal that comes just before it starts to read
        game.send_signal(signal.SIGINT)
        assert (game.wait(60), game.stderr.read()) == (0, b"")
        assert b"Saved to a\n" in game.stdout.read()
    assert record(tmp_path / "a")["steps"]


def test_a_rules_file_and_a_users_bot_take_their_seats(bluffhouse, tmp_path):
    template = bluffhouse("rules", "liars-dice", "--template").stdout
    (tmp_path / "r.toml").write_text(template.replace("dice = 5", "dice = 2"), encoding="utf-8")
    bot = "class B:\n def __init__(self, seed): pass\n def choose(self, view): return 1 / 0\n"
    (tmp_path / "b.py").write_text(bot, encoding="utf-8")
    flags = ["--rules", "r.toml", "--bot", "Zero=b.py:B", "--save", "a", "--players", 2]
    result = bluffhouse("play", "liars-dice", *flags, typed=FIRST_MOVES)
    assert "Zero failed (ZeroDivisionError" in result.stdout
    match = Match.from_record(record(tmp_path / "a"))
    assert (match.finished, match.options["dice"], match.names[1]) == (True, 2, "Zero")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play", "Name a game"),
        ("play chess", "no game “chess”"),
        ("play liars-dice --players 7", "2 to 6 players"),
        ("play liars-dice --option calsa=1", "Did you mean “calza”"),
        ("play liars-dice --save nowhere/a", "cannot be written"),
        ("play liars-dice --resume nothing", "no such file"),
        ("rules liars-dice --lang fr", "no language “fr”"),
    ],
)
def test_bad_input_gets_one_message(bluffhouse, arguments, message):
    result = bluffhouse(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_the_rules_mark_our_decisions(bluffhouse):
    assert "Our decision:" in bluffhouse("rules", "wind-cloud-sun").stdout
    sections = json.loads(bluffhouse("rules", "liars-dice", "--json", "--lang", "zh").stdout)[
        "sections"
    ]
    assert any("挑戰" in section["title"] for section in sections)


def test_a_preset_brings_its_size_and_a_right_to_left_name_is_isolated(bluffhouse, tmp_path):
    table = ["wind-cloud-sun", "--preset", "fair-three", "--name", "שלום", "--save", "a"]
    played = bluffhouse("play", *table, typed="1\n" * 6)
    assert record(tmp_path / "a")["players"][0] == "שלום"
    assert len(record(tmp_path / "a")["players"]) == 3
    assert played.stdout.count("שלום") == played.stdout.count("\u200eשלום\u200e") > 2


def test_the_rules_of_a_preset_are_those_of_its_table_size(bluffhouse):
    preset = ["rules", "wind-cloud-sun", "--preset", "fair-three"]
    shown = bluffhouse(*preset).stdout
    assert shown == bluffhouse(*preset, "--players", "3").stdout
    assert shown != bluffhouse(*preset, "--players", "4").stdout
