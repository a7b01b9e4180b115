import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server import positions
from tests.server.harness import WEATHER, Player, ok, play_out, wait_for


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda _: False)
    return closed.value.rcvd.code


def test_a_move_is_acknowledged_and_reaches_every_tab_and_spectator(server):
    ann, bo = server.seat_record(positions.dice("12", "34"))
    with ann.connect() as tab, ann.connect() as other, bo.spectator().connect() as watcher:
        turn = tab.first["turn"]
        tab.send(turn=turn, move="bid 1x2")
        answer = tab.answer()
        assert answer.pop("ack") == turn
        assert other.reach(2) == answer
        assert watcher.reach(2)["events"] == answer["events"] != []
        tab.send(turn=turn, move="bid 1x2")
        again = tab.answer()
        assert (again["ack"], again["version"], again["events"]) == (turn, 2, [])


def test_a_refusal_leaves_the_socket_open(server):
    ann, bo = server.seat_record(positions.dice("12", "34"))
    with bo.connect() as socket, ann.spectator().connect() as watcher:
        socket.send(turn=socket.first["turn"], move="bid 1x2")
        error = socket.answer()
        assert (error["status"], error["turn"]) == (409, socket.first["turn"])
        for text in ("", "{", "[]", '{"turn": "3"}', '{"move": "bid 1x1"}', b"\xff", "[" * 999):
            socket.raw.send(text)
            assert socket.answer()["status"] == 422
        socket.raw.send(['{"type":', '"ping"}'])
        assert socket.until(lambda message: message["type"] != "state") == {"type": "pong"}
        watcher.send(turn=watcher.first["turn"], move="bid 1x2")
        assert watcher.answer()["status"] == 401


def test_a_reconnect_gets_exactly_what_it_missed_and_the_position(server):
    ann, bo = server.party(WEATHER, 3, people=2, options={"rounds": 2})
    with ann.connect() as steady:
        with ann.connect() as dropped:
            pass
        play_out([ann, bo])
        end = steady.until(lambda message: message["finished"])
    with ann.connect(dropped.first["version"]) as back:
        assert "reset" not in back.first
        assert dropped.events + back.events == steady.events
        assert back.first["view"] == end["view"]
    with ann.connect(end["version"]) as current:
        assert (current.first["events"], current.first["view"]) == ([], end["view"])
    for since in (0, -1, end["version"] + 1):
        with ann.connect(since) as fresh:
            assert fresh.first["reset"]
            assert fresh.events == steady.events


@pytest.mark.parametrize(
    ("hello", "code"),
    [({"token": "guess"}, 4401), ({"since": "yesterday"}, 4422), ([], 4422)],
)
def test_a_bad_hello_is_explained_and_closed(server, hello, code):
    with server.create().socket() as socket:
        socket.raw.send(json.dumps(hello))
        assert socket.receive()["status"] == code - 4000
        assert closing_code(socket) == code


def test_an_unknown_table_closes_the_socket(server):
    with Player(server, "0" * 24).connect() as socket:
        assert closing_code(socket) == 4404


def test_a_removed_player_is_disconnected(server):
    ann = server.create()
    with ann.invite("Bo").connect() as socket:
        ok(ann.request("DELETE", "/seats/1"))
        assert closing_code(socket) == 4401


def test_everyone_sees_who_is_connected(server):
    ann, bo = server.party()

    def bo_is(online):
        return lambda message: (
            "table" in message and message["table"]["seats"][1]["online"] is online
        )

    with ann.connect() as socket:
        assert bo_is(False)(socket.first)
        with bo.connect():
            assert socket.until(bo_is(True))["version"] == socket.first["version"]
        socket.until(bo_is(False))


def test_a_client_that_stops_reading_is_dropped_and_its_table_plays_on(server):
    ann = server.create(WEATHER, 4, options=positions.LARGE_OPTIONS)
    bo = ann.invite("Bo")

    def dropped():
        for clock in range(5, 45):  # each change sends the whole large table
            ok(ann.request("PATCH", clock=clock))
        return not ann.get()["table"]["seats"][1]["online"]

    with bo.connect(max_queue=1), ann.connect() as reader:
        wait_for(dropped)
        reader.reach(ok(ann.post("/start"))["version"])


def test_partial_views_are_shorter_and_add_up_to_the_whole_ones(server):
    ann, bo = server.party(options={"dice": 5, "penalty": "one"})
    with ann.connect() as whole, ann.socket() as page:
        page.send(token=ann.token, since=0, partial=True)
        view = page.receive()["view"]
        play_out([ann, bo])
        message, sizes = {"version": whole.first["version"], "finished": False}, []
        while not message["finished"]:
            version = message["version"] + 1
            message, expected = page.reach(version), whole.reach(version)
            view = view | message["view"] if message.get("partial") else message["view"]
            assert view == expected["view"]
            assert "partial" not in expected
            sizes.append(len(message["view"]) / len(view))
    assert sum(sizes) / len(sizes) < 0.7
