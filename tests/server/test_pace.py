"""The speeds that people and the host set reach the table."""

from tests.server import positions
from tests.server.harness import Server, ok

# Bo's challenge costs Ann a die, and her bot opens the next round.
BEFORE_SHOWDOWN = positions.dice("12", "34", then=["0 bid 1x*"], opener="loser")


def test_a_pause_is_scaled_by_the_hosts_pace_and_the_persons_speed(tmp_path):
    with Server(tmp_path, "--pace", 0.15) as server:
        _, bo = server.seat_record(BEFORE_SHOWDOWN, {0: "easy"})
        with bo.connect() as socket:
            socket.send(type="pace", tempo=2)
            socket.send(type="ping")
            socket.until(lambda message: message["type"] == "pong")
            socket.reach(ok(bo.move("challenge"))["version"] + 1)
        _, (challenged,), (opened,) = server.execute("SELECT at FROM changes ORDER BY version")
    assert 7 * 2 * 0.15 < opened - challenged < 7 * 2


def test_nobody_can_hold_bots_up_with_a_speed_of_their_own(server):
    with server.create().connect() as socket:
        socket.send(type="pace", tempo=1000)
        assert socket.answer()["status"] == 422
