"""How long bots wait, by a clock that is set by hand."""

import pytest

from bluffhouse.table import playing
from bluffhouse.table.autoplay import pause_after

SHORTEST, LONGEST = 7, 10  # seconds for a showdown and a move, at the normal speed


def seconds_until_the_bot_moves(world):
    stored = len(world.store.changes)
    world.wait(60)
    before, after = world.store.changes[stored - 1 : stored + 1]
    return after.at - before.at


@pytest.fixture
def after_showdown(make):
    """Ann and Bo are still in, and their bot is about to open a round."""
    world = make(players=3, options={"penalty": "one", "opener": "loser"})
    world.act("Ann", playing.start)
    world.play(
        "Ann",
        "Bo",
        until=lambda now: now.view["round"] > 1 and 2 in now.waiting and not now.view["bids"],
    )
    return world


def test_a_run_of_bots_moves_takes_about_two_seconds():
    for moves in (4, 5, 12):
        assert 1.5 < sum(map(pause_after, range(moves))) < 2.5


def test_bots_leave_time_to_call_calza(make):
    world = make(["Ann"], players=4, options={"calza": True})
    world.act("Ann", playing.start)
    world.play("Ann", until=lambda _: world.look("Ann").legal == ["calza"])
    assert 2.5 <= seconds_until_the_bot_moves(world) <= 3


def test_bots_leave_time_to_read_a_showdown(after_showdown):
    assert SHORTEST < seconds_until_the_bot_moves(after_showdown) < LONGEST


def test_bots_wait_for_the_slowest_person_who_is_still_reading(after_showdown):
    world = after_showdown
    world.connect("Ann", tempo=1.6)
    world.connect("Bo", tempo=0.5, ready=world.look().turn)
    assert SHORTEST < seconds_until_the_bot_moves(world) / 1.6 < LONGEST


def test_the_pause_ends_once_every_person_has_tapped(after_showdown):
    world = after_showdown
    for name in ("Ann", "Bo"):
        world.connect(name, tempo=1, ready=world.look().turn)
    assert seconds_until_the_bot_moves(world) <= 2  # `play` may have let so much go by
