"""How long bots wait after a showdown."""

import pytest

from tests.server import positions
from tests.server.harness import Server, ok

# Bo's challenge costs Ann a die, and her bot opens the next round.
BEFORE_SHOWDOWN = positions.dice("12", "34", "55", then=["0 bid 1x*"], opener="loser")


@pytest.fixture(scope="module")
def paced(tmp_path_factory):
    """Here a showdown lasts a quarter of its seven seconds."""
    with Server(tmp_path_factory.mktemp("paced"), "--pace", 0.25) as running:
        yield running


def say_pace(socket, **pace):
    socket.send(type="pace", **pace)
    socket.send(type="ping")
    socket.until(lambda message: message["type"] == "pong")


def seconds_until_the_bot_opened(server, player, socket, version):
    socket.reach(version + 1)
    query = f"SELECT at FROM changes WHERE table_id = '{player.table}' AND version >= {version}"
    (challenged,), (opened,), *_ = server.execute(f"{query} ORDER BY version")
    return opened - challenged


def test_bots_wait_for_the_slowest_person_who_is_still_reading(paced):
    _, bo, third = paced.seat_record(BEFORE_SHOWDOWN, {0: "easy"})
    with bo.connect() as bos, third.connect() as thirds:
        say_pace(thirds, tempo=1.6)
        version = ok(bo.move("challenge"))["version"]
        bos.send(type="pace", tempo=0.5, ready=bos.reach(version)["turn"])
        assert seconds_until_the_bot_opened(paced, bo, bos, version) > 7 * 1.6 * 0.25


def test_the_pause_ends_once_every_person_has_tapped(tmp_path):
    # Left alone, this showdown would outlast the test's patience.
    with Server(tmp_path, "--pace", 10) as server:
        _, bo, third = server.seat_record(BEFORE_SHOWDOWN, {0: "easy"})
        with bo.connect() as bos, third.connect() as thirds:
            say_pace(thirds, tempo=2)
            version = ok(bo.move("challenge"))["version"]
            for socket in (bos, thirds):
                socket.send(type="pace", tempo=0.5, ready=socket.reach(version)["turn"])
            assert seconds_until_the_bot_opened(server, bo, bos, version) < 7 * 0.5 * 10


def test_nobody_can_hold_bots_up_with_a_speed_of_their_own(paced):
    with paced.create().connect() as socket:
        socket.send(type="pace", tempo=1000)
        assert socket.answer()["status"] == 422
