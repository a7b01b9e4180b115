"""`bluffhouse solve`, run in this process so that it shares the compiled kernels."""

import json
import sys

import pytest

from bluffhouse.cli.main import main


@pytest.fixture
def solve(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["bluffhouse", "solve", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return run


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


def test_the_printed_strategy(solve):
    _, out, _ = solve("1v1", "--print", "--lang", "en")
    assert "Opening bid, by cup:\n  1: bid 1x" in out
    assert "After 1x5:" in out and "After 2x5:" not in out
    assert "1v1 is worth -0.02" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["5v5"], "at most 4 dice"),
        (["1v1", "--option", "reroll=on"], "Re-roll"),
        (["1v1", "--option", "penalti=one"], "penalty"),
        (["2v2", "--save", "no/such/folder.json"], "cannot be saved"),
    ],
)
def test_refusals_are_one_message(solve, arguments, cause):
    status, out, err = solve(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
