"""Nobody loses time to an outage, or to the others on their phone."""

import pytest

from bluffhouse.table import playing
from bluffhouse.table.presence import RETURN_SECONDS
from tests.server.harness import WEATHER


def timed_out(world):
    notices = world.table.ledger.notices()
    return [it.args["name"] for it in notices if it.key == "server.notice.timeout"]


def duel(make):
    world = make(clock=30)
    world.act("Ann", playing.start)
    world.wait(29)
    return world, world.setup.names[world.look().waiting[0]]


@pytest.mark.parametrize("downtime", [0, 3600])
def test_a_restart_gives_the_full_time_from_when_the_player_is_back(make, downtime):
    world, mover = duel(make)
    world.restart(downtime)
    world.wait(4.5)
    assert world.connect(mover).state.clock == 30
    world.wait(29.5)
    assert timed_out(world) == []
    world.wait(1)
    assert timed_out(world) == [mover]


def test_the_clock_waits_only_so_long_for_somebody_who_does_not_come_back(make):
    world, mover = duel(make)
    world.restart()
    world.wait(30 + RETURN_SECONDS)
    assert timed_out(world) == [mover]


def test_a_move_that_could_not_be_stored_is_not_lost_to_the_clock(make):
    world, mover = duel(make)
    page = world.connect(mover)
    world.store.failing = True
    world.wait(100)
    assert world.refusal(mover, playing.move, page.state.turn, "bid 1x1") == "server.not-stored"
    world.store.failing = False
    world.wait(29)
    world.move(mover, "bid 1x1")
    assert timed_out(world) == []


def test_each_player_on_one_phone_has_the_full_time_for_the_weather(make):
    names = ["Ann", "Bo", "Cy", "Dee"]
    world = make(names, WEATHER, clock=30)
    for name in names:
        world.connect(name, device="Dee's" if name == "Dee" else "shared")
    world.act("Ann", playing.start)
    world.play(*names, until=lambda now: now.view["phase"] == "weather")
    world.wait(world.look("Ann").clock - 7)
    world.move("Ann")
    assert [world.look(name).clock for name in names[1:]] == [30, 30, 7]
    world.wait(30)
    assert (timed_out(world), world.look("Cy").clock) == (["Dee", "Bo"], 30)
