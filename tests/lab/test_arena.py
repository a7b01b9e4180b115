import json
import pickle
from collections import Counter
from pathlib import Path

import pytest

from bluffhouse import BluffhouseError, Match
from bluffhouse.bots.user import load_bot
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import read_record
from bluffhouse.lab import bot_process
from bluffhouse.lab.sections import ReportText
from tests.lab.helpers import DICE, EXAMPLES, WCS, job, report

BOTS = Path(__file__).with_name("bots.py")


def arena(folder, name, rivals=("random",), **asked):
    return report(job("arena", bots=[f"{BOTS}:{name}", *rivals], **{"games": 4} | asked), folder)


@pytest.mark.parametrize(("bots", "players"), [(2, 2), (2, 5), (3, 4), (4, 4), (5, 3)])
def test_on_each_deal_each_bot_has_each_seat_once(bots, players):
    planned = job("arena", bots=["random"] * bots, players=players)
    for deal in range(10):
        games = range(deal * bots, (deal + 1) * bots)
        assert len({planned.seed_of(number) for number in games}) == 1
        for seat in range(players):
            assert {planned.lineup(number)[seat] for number in games} == set(range(bots))
    assert planned.seed_of(0) != planned.seed_of(bots)


def test_no_bot_always_sits_after_the_same_one():
    planned = job("arena", bots=["random"] * 4)
    lineups = [planned.lineup(number) for number in range(1200)]
    after = Counter(lineup[(lineup.index(0) + 1) % 4] for lineup in lineups)
    assert all(320 < after[bot] < 480 for bot in (1, 2, 3))


def test_equal_bots_are_called_even_in_about_95_percent_of_arenas():
    def even(seed):
        planned = job("arena", bots=["random"] * 2, options=["dice=1"], games=40, seed=seed)
        one, two = report(planned)["bots"]
        assert (one["name"], one["wins"] + two["wins"]) == ("random #1", 40)
        return one["win_share"]["low"] < 0.5 < one["win_share"]["high"]

    # Intervals that covered 90% would give 540, and 99% 594.
    assert 558 <= sum(map(even, range(600))) <= 588


def test_a_better_bot_stands_out():
    odds, _ = report(job("arena", bots=["odds", "random"], games=40))["bots"]
    assert odds["win_share"]["low"] > 0.5
    assert 0 < odds["seconds_per_move"] <= odds["slowest_move"]


@pytest.mark.parametrize(
    ("game", "starter", "options"),
    [
        (DICE, "dice_bot.py:DiceBot", ["calza=on", "reroll=on"]),
        ("dudo", "dice_bot.py:DiceBot", ["calza=on", "spot_on=on", "dice=3"]),
        ("dahua", "dice_bot.py:DiceBot", ["doubling=on", "jump=on", "zhai=off"]),
        (WCS, "market_bot.py:MarketBot", []),
    ],
)
def test_a_starter_bot_beats_random_play(tmp_path, game, starter, options):
    planned = job("arena", game, [EXAMPLES / starter, "random"], options=options, players=3)
    found = report(planned, tmp_path)
    assert found["forfeits"] == []
    assert found["bots"][0]["win_share"]["low"] > 0.5


@pytest.mark.parametrize("game", [DICE, WCS])
def test_a_bot_in_its_own_process_gets_the_same_views(tmp_path, game):
    report(job(game=game, bots=[f"{BOTS}:Reads"], players=3, games=2), tmp_path, records=tmp_path)
    record = read_record(tmp_path / f"{game}-seed0-game2.json")
    bot, match = load_bot(f"{BOTS}:Reads")(seed=0), Playthrough.before(record)
    for step in record["steps"]:
        if step[0].isdigit():
            assert str(bot.choose(match.view(int(step[0])))) == step[2:]
        match.apply_step(step)
    assert match.finished


@pytest.mark.parametrize(
    ("name", "kind", "evidence"),
    [
        ("Crashes", "crash", "ZeroDivisionError"),
        ("Exits", "crash", "SystemExit: goodbye"),
        ("Dies", "crash", "Exit status 7"),
        ("Cheats", "illegal", "“bid 99x1”. A bid's count"),
        ("Silent", "illegal", "None is not a move"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_run_goes_on(tmp_path, name, kind, evidence):
    found = arena(tmp_path, name, games=2, options=["penalty=one"])
    assert [(bot["wins"], bot["forfeits"]) for bot in found["bots"]] == [(0, 2), (2, 0)]
    [forfeit] = found["forfeits"]
    assert (forfeit["bot"], forfeit["kind"], forfeit["count"]) == (f"bots.py:{name}", kind, 2)
    [(_, shown)] = ReportText(json.loads(json.dumps(found)), "en").forfeits()
    assert evidence in shown
    assert forfeit["record"] in shown


@pytest.mark.parametrize(
    ("games", "verdict"), [(4, "too few to compare"), (40, "easy beats random")]
)
def test_a_margin_wider_than_any_lead_is_not_printed(games, verdict):
    (said,) = ReportText(report(job("arena", bots=["easy", "random"], games=games)), "en").pairs()
    assert verdict in said


def test_a_draw_in_a_few_games_is_not_called_level():
    found = report(job("arena", bots=["odds", "odds"], games=12))
    assert found["head_to_head"][0]["wins"] == [6, 6]
    assert "too few" in next(ReportText(found, "en").pairs())


def test_a_bot_that_forfeits_because_it_is_for_another_game_is_told_so(tmp_path):
    bot = Path(__file__).parents[1] / "releases/0.1.0/examples/dice_bot.py"
    found = report(job("arena", "dudo", [f"{bot}:DiceBot", "random"], games=2), tmp_path)
    [(_, shown)] = ReportText(json.loads(json.dumps(found)), "en").forfeits()
    assert "not be written for dudo: its file imports only from liars-dice" in shown


def test_a_forfeits_record_and_its_game_number_both_reproduce_it(tmp_path):
    [forfeit] = arena(tmp_path, "Crashes", ["random"] * 2)["forfeits"]
    match = Match.from_record(read_record(Path(forfeit["record"])))
    with pytest.raises(ZeroDivisionError):
        load_bot(f"{BOTS}:Crashes")(seed=forfeit["seed"]).choose(match.view(forfeit["seat"]))
    [again] = arena(tmp_path / "again", "Crashes", ["random"] * 2, only=forfeit["game"])["forfeits"]
    assert Path(again["record"]).read_bytes() == Path(forfeit["record"]).read_bytes()


def test_a_stand_ins_win_goes_to_another_player(tmp_path):
    found = arena(tmp_path, "Cheats", ["random"] * 3, games=12, options=["penalty=one"])
    cheat, *others = found["bots"]
    assert (cheat["wins"], sum(bot["wins"] for bot in others)) == (0, 12)


def test_a_bot_that_keeps_hanging_is_shown_where_and_then_benched(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_process, "SETUP_MOVES", 1000)
    found = arena(tmp_path, "Hangs", games=10, move_time=0.3)
    hang, benched = found["forfeits"]
    assert (hang["kind"], hang["count"], benched["count"]) == ("hang", 3, 7)
    assert "in choose" in hang["traceback"]
    assert found["bots"][1]["wins"] == 10


def test_a_folder_that_cannot_hold_forfeits_does_not_stop_the_run(tmp_path):
    (tmp_path / "forfeits").touch()
    found = arena(tmp_path, "Cheats")
    assert found["games"] == 4
    assert "cannot be written" in next(ReportText(found, "en").forfeits())[1]


def test_a_loaded_bot_travels_without_its_file(tmp_path):
    file = tmp_path / "my bot.py"
    file.write_bytes(BOTS.read_bytes().replace(b"\n", b"\r\n"))
    planned = job("arena", bots=[f"{file}:Crashes", "random"], games=2, options=["penalty=one"])
    planned = pickle.loads(pickle.dumps(planned))
    file.unlink()
    assert "else 1 / 0" in report(planned, tmp_path)["forfeits"][0]["traceback"]


def test_a_bot_may_import_its_neighbours_and_use_dataclasses(tmp_path):
    (tmp_path / "lab_test_neighbour.py").write_text("MOVE = 'challenge'", "utf-8")
    (tmp_path / "bot.py").write_text(
        "from __future__ import annotations\nimport dataclasses, lab_test_neighbour\n"
        "@dataclasses.dataclass\nclass Bot:\n    seed: int\n"
        "    def choose(self, view): return lab_test_neighbour.MOVE\n",
        "utf-8-sig",
    )
    assert load_bot(f"{tmp_path / 'bot.py'}:Bot")(seed=1).choose(None) == "challenge"


@pytest.mark.parametrize(
    ("source", "name", "words"),
    [
        ("class Bot:\n  def choose(self): pass", ":Bto", "Its bots are: Bot"),
        ("class Bot: pass", ":Bot", "method choose"),
        ("x = 1\nx = (", ":Bot", "Line 2 failed as the file was loaded. SyntaxError"),
        ("\n\nimport no_such_module", ":Bot", "Line 3 failed"),
        ("raise SystemExit", ":Bot", "SystemExit"),
        ("", "", "by its file and class"),
        ("", "c:Bot", "no such file"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(tmp_path, source, name, words):
    (tmp_path / "bot.py").write_text(source, "utf-8")
    with pytest.raises(BluffhouseError, match=words):
        load_bot(f"{tmp_path / 'bot.py'}{name}")


def test_a_drive_letter_is_part_of_the_path():
    with pytest.raises(BluffhouseError, match=r"^C:\\no\\bot.py: There is no such file"):
        load_bot(r"C:\no\bot.py:Bot")
