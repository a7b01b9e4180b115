"""Solved positions are kept on disk, and later runs go on from them."""

import platformdirs
import pytest

from bluffhouse.games.dice.duel.solver import kept as keeping
from bluffhouse.solver import solve


def worked_on(position, options=None, target=0.02, **more):
    """The positions that a run solves for itself."""
    names = []

    def progress(name, iterations, *_):
        if not iterations:
            names.append(name)

    solve(position, options, target, progress=progress, **more)
    return names


def test_a_second_run_solves_only_its_own_position_and_gives_the_same_result():
    first, second = (solve("2v2", target=0.02).figures() | {"seconds": 0} for _ in range(2))
    assert first == second
    assert worked_on("2v2") == ["2v2"]


def test_a_position_that_was_asked_for_serves_a_larger_one():
    solve("2v1", target=1e-3)
    assert worked_on("2v2") == ["1v2", "2v2"]


def test_a_rougher_result_neither_serves_nor_replaces_a_finer_one():
    solve("1v1", target=0.1)
    assert worked_on("2v1") == ["1v1", "2v1"]
    solve("1v1", target=0.1)
    assert worked_on("2v1") == ["2v1"]


def test_a_stopped_run_keeps_only_what_it_finished():
    begun = set()
    solve(
        "2v2", target=0.02, progress=lambda name, *_: begun.add(name), stop=lambda: len(begun) > 2
    )
    assert worked_on("2v2") == ["2v1", "2v2"]


def test_a_stop_that_is_asked_for_only_once_keeps_nothing_rough():
    answers = iter([True])
    assert solve("2v2", target=0.02, stop=lambda: next(answers, False)).stopped
    assert worked_on("2v2") == ["1v1", "1v2", "2v1", "2v2"]


def test_a_narrower_interval_replaces_a_wider_one(kept):
    solve("1v1")
    (file,) = kept.iterdir()
    file.write_bytes(b'{"target":1e-3,"value":0,"interval":[-0.5,0.5]}')
    narrow = solve("1v1").intervals["1v1"]
    assert solve("2v1", target=0.02).intervals["1v1"] == narrow


def test_only_rules_that_play_alike_share_results():
    solve("2v1", target=0.02)
    assert worked_on("2v1", {"calza": True}) == ["2v1"]  # two players cannot call it
    assert worked_on("2v1", game="dudo") == ["1v1", "2v1"]


def test_positions_that_lead_to_each_other_are_kept_too():
    solve("2v1", {"exact": "transfer"}, 2e-3)
    assert worked_on("2v2", {"exact": "transfer"}, 0.1) == ["1v3, 2v2"]


def test_another_version_is_not_read(monkeypatch):
    solve("2v1", target=0.02)
    monkeypatch.setattr(keeping, "VERSION", keeping.VERSION + 1)
    assert worked_on("2v1") == ["1v1", "2v1"]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"target":1e-6,"value":-0.0',
        b'{"\xff\xfe":1}',
        b'{"target":1e-6,"value":"0","interval":null}',
        b'{"target":1e-6,"value":7,"interval":null}',
        b'{"target":1e-6,"value":0.5,"interval":[0,0.1]}',
    ],
)
def test_a_damaged_file_is_solved_again_and_replaced(kept, damage):
    solve("1v1")
    (file,) = kept.iterdir()
    file.write_bytes(damage)
    assert worked_on("2v1") == ["1v1", "2v1"]
    assert worked_on("2v1") == ["2v1"]


def test_a_folder_that_cannot_be_made_does_not_stop_the_solver(kept):
    kept.touch()
    assert worked_on("2v1") == worked_on("2v1") == ["1v1", "2v1"]


def test_the_usual_folder_is_in_the_users_cache(monkeypatch, tmp_path):
    monkeypatch.delenv("BLUFFHOUSE_SOLVED")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name, _: tmp_path / name)
    solve("1v1")
    assert len([*(tmp_path / "bluffhouse" / "solved").iterdir()]) == 1
