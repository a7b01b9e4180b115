"""From a finding to a cause: what `compare` and `arena` add, and reports on recorded games."""

import json
import re
import shlex
import subprocess
import sys
from random import Random

import pytest

from bluffhouse.lab.planning import Request, plan
from bluffhouse.lab.sections import ReportText
from bluffhouse.lab.stats import Difference, Ratio, gap, mark_noise
from tests.lab.helpers import DICE, ENGLISH, WCS, cli, cli_json, job, report

BOT = """
import os, random, helper

class Bot:
    def __init__(self, seed, doubt=0.5):
        self.doubt = doubt

    def choose(self, view):
        if os.environ.get("STOP"):
            breakpoint()
        if view.bid and random.random() < self.doubt:
            return "challenge"
        return next(iter({str(move) for move in view.legal[: helper.REACH]}))
"""


def test_compare_takes_inline_options_and_names_what_differs():
    request = Request(WCS, 4, None, ["rounds=1"], 4, 0, None, 10_000, 60)
    sets = ["default", "coins=[1,0],markets.flat.corn=2 rounds=2", "classic"]
    found = report(plan("compare", request, ["random"], sets, ["position,length.rounds"]))
    changed = found["rules"][1]
    assert changed["changes"] == {"rounds": 2, "coins": [1, 0], "markets.flat.corn": 2}
    assert {group: len(it) for group, it in changed["differences"].items()} == {
        "position": 4,
        "length": 1,
    }
    words = ReportText(found, "en")
    assert [section.name for section in words.sections()] == ["position", "length"]
    notes = " ".join(words.notes())
    assert "differs from “default” in: rounds=2, coins=[1,0], markets.flat.corn=2." in notes
    assert "“classic” is the same as “default”" in notes


def test_the_games_that_would_settle_a_difference_follow_the_textbook():
    # An effect of one standard error needs (1.96 + 0.84)² times the games for 80% power.
    found = [Difference(1.0, -0.96, 2.96, 0.32)]
    mark_noise(found, 1000)
    assert found[0].games_to_settle == pytest.approx(7850, abs=5)


@pytest.mark.parametrize("chances", [(1, 1, 1), (26, 33, 41)])
def test_a_gaps_interval_holds_the_true_gap(chances):
    rng, truth, held = Random(0), (max(chances) - min(chances)) / sum(chances), 0
    for _ in range(200):
        ratios = [Ratio() for _ in chances]
        for winner in rng.choices(range(3), chances, k=200):
            for seat, ratio in enumerate(ratios):
                ratio.add(seat == winner, 1)
        found = gap([ratio.share() for ratio in ratios])
        held += found.low <= truth <= found.high
        assert found.high - found.low < 0.35
    assert held >= 190


def test_an_arena_tells_a_better_bot_from_an_equal_one():
    found = report(job("arena", bots=["a=normal", "b=normal", "random"], players=2, games=120))
    pairs = {tuple(pair["bots"]): pair for pair in found["head_to_head"]}
    assert all(sum(pair["wins"]) == pair["games"] for pair in pairs.values())
    assert sum(pair["games"] for pair in pairs.values()) == 120
    assert pairs["a", "b"]["difference"]["noise"]
    assert not pairs["a", "random"]["difference"]["noise"]
    assert any(it.startswith("b beats random") for it in ReportText(found, "en").pairs())


def test_the_worst_loss_plays_again_the_same_in_one_process(tmp_path):
    for folder, reach in (("v1", 2), ("v2", 9)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(BOT, encoding="utf-8")
        (tmp_path / folder / "helper.py").write_text(f"REACH = {reach}", encoding="utf-8")
    bots = ["old=v1/bot.py:Bot", "new=v2/bot.py:Bot(doubt=0.25)"]
    flags = ["--option", "dice=3", "--seed", 5, "--games", 8, "--workers", 1, "--records", "all"]
    found = cli_json("arena", DICE, *bots, *flags, cwd=tmp_path)
    assert [(bot["name"], bot["forfeits"]) for bot in found["bots"]] == [("old", 0), ("new", 0)]
    command = shlex.split(found["worst_losses"][0]["command"])
    stopped = subprocess.run(
        [sys.executable, "-m", *command, "--records", "again"],
        input="p self.doubt\n!del os.environ['STOP']\nc\n",
        env=ENGLISH | {"STOP": "1"},
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert "(Pdb) 0." in stopped.stdout, stopped.stderr
    assert re.search(r"Round 1: .*\n.* rolls .*\n.* rolls .*\n.* bids ", stopped.stdout)
    (again,) = (tmp_path / "again").iterdir()
    assert again.read_bytes() == (tmp_path / "all" / again.name).read_bytes()


def test_records_give_the_report_that_their_run_gave(tmp_path):
    run = report(job(game=WCS, options=["rounds=2"], games=6), records=tmp_path / "club")
    report(job(games=2), records=tmp_path / "club" / "dice")
    some = json.loads(next((tmp_path / "club").glob("*.json")).read_bytes())
    (tmp_path / "club" / "left.json").write_bytes(
        json.dumps(some | {"steps": some["steps"][:9]}).encode()
    )
    (tmp_path / "club" / "notes.json").write_bytes(b"[]")
    out, err = cli("report", "club", "--json", cwd=tmp_path)
    market, dice = json.loads(out)["reports"]
    assert (market["games"], market["unfinished"], dice["games"]) == (7, 1, 2)
    assert market["measures"] | {"ending": 0} == run["measures"] | {"ending": 0}
    assert "notes.json is left out" in err
    out, _ = cli("report", "club", "--game", DICE, "--html", "a.html", cwd=tmp_path)
    assert "Liar's Dice: 2 recorded games" in out and "Wind" not in out
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")
