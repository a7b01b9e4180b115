"""`bluffhouse solve`, run in this process so that it shares the compiled kernels."""

import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from bluffhouse import BluffhouseError, analyse
from bluffhouse.bots.user import find_bot
from bluffhouse.games.dice.duel.solver.tree import Tree
from tests.games.dice.editions import round_of


@pytest.fixture
def solve(run):
    return partial(run, "solve")


def test_json_and_a_saved_strategy(solve, tmp_path):
    file = tmp_path / "1v1.json"
    status, out, err = solve("1v1", "--option", "opener=winner", "--json", "--save", file)
    result, saved = json.loads(out), json.loads(file.read_text(encoding="utf-8"))
    assert status == 0 and "Solving 1v1" in err
    assert result["value"] == pytest.approx(-7 / 258, abs=1e-3)
    assert 0 < result["exploitability"] <= 1e-3 and result["seconds"] > 0
    assert result["options"]["opener"] == "winner"
    assert sum(saved.pop("strategy")["1x5"]["*"].values()) == pytest.approx(1)
    assert saved == result


def test_one_decision_has_the_values_that_the_shipped_solution_gives(solve):
    question = "2v1", "--cup", "3", "--bids", "1x5"
    moves = json.loads(solve(*question, "--json")[1])["moves"]
    view = round_of("liars-dice", ["55", "3"], "0 bid 1x5", dice=5).view(1)
    shipped = {it["move"]: it["wins"] for it in analyse(view)["moves"]}
    assert moves[0]["wins"] == pytest.approx(max(shipped.values()), abs=0.005)
    assert {it["move"]: it["wins"] for it in moves}["challenge"] == pytest.approx(
        shipped["challenge"], abs=0.01
    )
    assert sum(it["played"] for it in moves) == pytest.approx(1, abs=0.001)
    assert f"{moves[0]['wins']:.1%}" in solve(*question, "--lang", "en")[1]
    assert "Solving" not in solve("2v1", "--cup", "33", "--bids", "1x5", "--lang", "en")[2]


def test_a_saved_strategy_takes_a_seat(solve, tmp_path):
    file = tmp_path / "1v1.json"
    solve("1v1", "--save", file)
    bot, saved = find_bot("liars-dice", str(file))(seed=0), json.loads(file.read_text())["strategy"]
    view = round_of("liars-dice", ["5", "3"], "0 bid 1x5", dice=5, hands=[1, 1]).view(1)
    assert {str(move): p for move, p in bot.strategy(view).items()} == pytest.approx(
        saved["1x5"]["3"]
    )
    larger = round_of("liars-dice", ["25", "34"]).view(0)
    assert bot.choose(larger) in larger.legal
    solve("1v1", "--game", "dudo", "--save", file)
    with pytest.raises(BluffhouseError, match="other rules"):
        find_bot("dudo", str(file))(seed=0).choose(
            round_of("dudo", ["5", "3"], ones="plain").view(0)
        )
    with pytest.raises(BluffhouseError, match="another game: dudo"):
        find_bot("liars-dice", str(file))
    file.write_text('{"game": "dudo", "strategy": 5}')
    with pytest.raises(BluffhouseError, match="not a strategy"):
        find_bot("dudo", str(file))


def test_the_printed_strategy(solve):
    _, out, _ = solve("1v1", "--print", "--lang", "en")
    assert "Opening bid, by cup:\n  1: bid 1x" in out
    assert "After 1x5:" in out and "After 2x5:" not in out
    assert "1v1 is worth -0.02" in out and "sure to lie between -0.02" in out


def test_another_game_and_its_preset(solve):
    result = json.loads(solve("1v1", "--game", "dudo", "--preset", "pirates", "--json")[1])
    assert (result["game"], result["options"]["ones"]) == ("dudo", "wild")
    assert result["value"] == pytest.approx(-7 / 327, abs=1e-3)


def test_ctrl_c_keeps_the_result_even_while_a_smaller_position_is_solved(
    solve, monkeypatch, tmp_path
):
    learn, pressed, handler = Tree.learn, [], signal.getsignal(signal.SIGINT)

    def interrupted(tree):
        learn(tree)
        if tree.iterations == 30 and not pressed:
            pressed.append(signal.raise_signal(signal.SIGINT))

    monkeypatch.setattr(Tree, "learn", interrupted)
    file = tmp_path / "so-far.json"
    status, out, err = solve("2v1", "--json", "--save", file, "--lang", "en")
    result = json.loads(out)
    assert status == 130 and "Stopped early" in err and result["stopped"]
    assert 1e-3 < result["exploitability"] < result["bound"]
    assert json.loads(file.read_text(encoding="utf-8"))["strategy"][""]
    assert signal.getsignal(signal.SIGINT) is handler


def test_the_kernel_compiles_where_numba_has_no_cache_folder(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    code = """
from bluffhouse.games.dice.duel.solver import kernel
from bluffhouse.games.dice.duel.solver import storage
assert storage.Edges([6, 6], {0: range(1, 2)}).count_nodes() == 2
assert kernel.repack.stats.cache_path is None
"""
    subprocess.run([sys.executable, "-c", code], env=os.environ | nowhere, check=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["6v5", "--game", "dudo", "--option", "dice=6"], "at most 10 dice"),
        (["3v3", "--game", "dahua", "--option", "dice=6"], "--option dice=5"),
        (["1v1", "--game", "wind-cloud-sun"], "not a dice game"),
        (["1v1", "--game", "dudo", "--preset", "taiwan"], "pirates"),
        (["1v1", "--option", "reroll=on"], "Re-roll"),
        (["1v1", "--option", "penalti=one"], "penalty"),
        (["2v2", "--save", "no/such/folder.json"], "cannot be saved"),
    ],
)
def test_refusals_are_one_message(solve, arguments, cause):
    status, out, err = solve(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
