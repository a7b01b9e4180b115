from threading import Event

import pytest

from bluffhouse import BluffhouseError
from bluffhouse.core.rulesfile import read_given
from bluffhouse.lab import sweep, terminal
from bluffhouse.lab.planning import Request
from bluffhouse.lab.sweep_planning import plan_sweep
from bluffhouse.lab.workers import InProcess
from tests.lab.helpers import DICE, WCS, cli_json, job, report


def planned(game, vary, measure="seat-gap", goal="low", games=40, options=(), players=3):
    request = Request(game, players, None, options, games, 0, None, 10_000, 60)
    return plan_sweep(request, ["random"], None, vary, measure, goal)


def swept(*args, **more):
    return sweep.run_sweep(planned(*args, **more), InProcess, Event())


def test_every_combination_is_played_and_brackets_keep_their_commas():
    vary = ["coins=[],[2,1,0]", "markets.x-bazaar.corn=1，2"]
    found = swept(WCS, vary, games=4, options=["rounds=1"])
    tried = {
        (tuple(it["varied"]["coins"]), it["varied"]["markets.x-bazaar.corn"])
        for it in found["rules"]
    }
    assert tried == {((), 1), ((), 2), ((2, 1, 0), 1), ((2, 1, 0), 2)}
    for it in found["rules"]:
        assert it["options"]["markets"]["x-bazaar"]["corn"] == it["varied"]["markets.x-bazaar.corn"]
        assert it["options"]["rounds"] == 1


def test_contenders_get_the_games_and_the_winner_is_confirmed_on_fresh_seeds(monkeypatch, capsys):
    monkeypatch.setattr(sweep, "FEWEST_GAMES", 10)
    found = swept(DICE, ["dice=5,4,3,2,1", "penalty=one,difference"], "length.rounds", "high")
    assert [it["games"] for it in found["rules"]] == [40] * 3 + [20] * 2 + [10] * 5
    assert found["games"] == found["games_asked_for"] == 210 + 80
    best, again = found["rules"][0], found["confirmed"]
    assert best["varied"] == {"dice": 5, "penalty": "one"}
    assert again["options"] == best["options"] and again["score"] != best["score"]
    # The seeds are those of `simulate`, however many stages a contender went through.
    alone = report(job(players=3, options=["penalty=one"], games=40))
    assert best["measures"] == alone["measures"]
    terminal.show(found, "en")
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) <= 24 and "dice=5 penalty=one" in lines[6]


@pytest.mark.parametrize(("goal", "dice"), [("low", 1), ("high", 5), ("5", 3)])
def test_the_goal_decides_the_winner(goal, dice):
    found = swept(DICE, ["dice=1,3,5"], "length.rounds", goal, options=["penalty=one"], players=2)
    assert found["confirmed"]["options"]["dice"] == dice


def test_a_stopped_sweep_reports_what_it_has():
    stop, played = Event(), iter(range(1000))
    plan = planned(DICE, ["dice=1,2"])
    found = sweep.run_sweep(plan, InProcess, stop, lambda: next(played) > 20 and stop.set())
    assert found["interrupted"] and found["confirmed"] is None
    assert 0 < found["rules"][0]["games"] == found["rules"][1]["games"] < 40


def test_the_command_saves_the_winner_and_a_chart(tmp_path):
    flags = ["--vary", "rounds=1,2", "--measure", "market-spread", "--games", 6, "--workers", 1]
    found = cli_json("sweep", WCS, *flags, "--save", "a.toml", "--html", "a.html", cwd=tmp_path)
    assert (
        read_given(WCS, tmp_path / "a.toml", 4)["rounds"] == found["rules"][0]["varied"]["rounds"]
    )
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("vary", "more", "message"),
    [
        ([], {}, "Say what to try"),
        (["dice"], {}, "Write --vary"),
        (["dice=1", "Dice=2"], {}, "varied twice"),
        (["dice=1,9"], {}, "from 1 to 5, not 9"),
        (["dice=1,2"], {"measure": "fun"}, "no measure “fun”. Choose from: seat-gap"),
        (["dice=1,2"], {"measure": "length"}, "several: length.rounds, length.moves"),
        (["dice=1,2"], {"goal": "nan"}, "low, high or a number"),
        ([f"{name}=1,2,3,4,5" for name in "abcd"], {}, "625 combinations"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(vary, more, message):
    with pytest.raises(BluffhouseError, match=message):
        planned(DICE, vary, **more)
