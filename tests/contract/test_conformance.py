"""Cases from a separate, model-written implementation of the rules."""

import json
from pathlib import Path

import pytest

from bluffhouse import BluffhouseError
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import check_record

CASES = [
    pytest.param(case, id=f"{file.parent.name}: {case['name']}")
    for file in sorted((Path(__file__).parents[1] / "games").glob("*/conformance*.jsonl"))
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines())
]


def position(game):
    legal = {str(seat): sorted(map(str, game.legal(seat))) for seat in range(game.players)}
    return {
        "step": len(game.steps),
        "finished": game.finished,
        "winner": game.winner,
        "scores": game.scores,
        "legal": {seat: moves for seat, moves in legal.items() if moves},
    }


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    record = check_record(case["record"])
    if "refused_at" in case:
        with pytest.raises(BluffhouseError, match=f"^Step {case['refused_at']} "):
            Playthrough.from_record(record)
        return
    game = Playthrough.before(record)
    seen = {0: position(game)} | {
        len(game.steps): position(game) for _ in game.follow(record["steps"])
    }
    for expected in case["positions"]:
        legal = {seat: sorted(moves) for seat, moves in expected["legal"].items()}
        assert seen[expected["step"]] == expected | {"legal": legal}
    assert game.record()["steps"] == record["steps"]
