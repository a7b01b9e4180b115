import socket as sockets
from contextlib import ExitStack
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed

from bluffhouse.server.api import limits
from bluffhouse.server.errors import Refusal
from tests.server.harness import DICE, WEATHER, Server, ok, play_out, refused, wait_for

_households = count(1)


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with Server(folder, "--trusted-proxy", "127.0.0.1", limits=True) as running:
        yield running


@pytest.fixture
def public(guarded):
    """The server, as seen from an address that has used none of its allowance."""
    move_house(guarded)
    return guarded


def move_house(server):
    server.http.headers["X-Forwarded-For"] = f"192.0.2.{next(_households)}"


def until_refused(request, most):
    """How many requests pass before a 429, and that answer."""
    for passed in range(most):
        if (answer := request()).status_code == 429:
            assert int(answer.headers["retry-after"]) >= 1
            return passed, answer.json()["key"]
    pytest.fail("there is no limit")


def test_six_friends_behind_one_router_meet_no_limit(public):
    friends = public.party(DICE, 6, options={"dice": 2})
    code = friends[0].get()["table"]["code"]
    with ExitStack() as stack:
        for friend in friends:
            for _ in range(100):
                assert public.http.get("/static/web/icon.svg").status_code == 200
            for typed in ("AAAAAA", "BBBBBB"):
                assert public.http.get(f"/api/codes/{typed}").status_code == 404
            ok(public.http.get(f"/api/codes/{code}"))
            for _ in range(3):
                assert stack.enter_context(friend.connect()).first["type"] == "state"
        play_out(friends)
        for friend in friends:
            friend.get("/replay")


def test_guessing_codes_is_stopped_for_that_address_only(public):
    code = public.create().get()["table"]["code"]
    passed, key = until_refused(lambda: public.http.get("/api/codes/AAAAAA"), 60)
    assert (passed >= 30, key) == (True, "server.limit.guesses")
    assert public.http.get(f"/api/codes/{code}").status_code == 429
    move_house(public)
    ok(public.http.get(f"/api/codes/{code}"))


def test_tables_per_address(public):
    body = {"game": WEATHER, "name": "Ann"}
    passed, key = until_refused(lambda: public.http.post("/api/tables", json=body), 200)
    assert (passed >= 120, key) == (True, "server.limit.tables")


def test_a_flood_of_requests_is_refused(public):
    address = public.http.headers["X-Forwarded-For"]
    request = f"GET /x HTTP/1.1\r\nHost: here\r\nX-Forwarded-For: {address}\r\n\r\n".encode()

    def flood():
        with sockets.create_connection(("127.0.0.1", public.port)) as connection:
            connection.sendall(
                request * 500 + request.replace(b"Host", b"Connection: close\r\nHost")
            )
            return b"server.limit.rate" in connection.makefile("rb").read()

    assert not flood()
    wait_for(flood)


def test_no_limits_lifts_them(server):
    for _ in range(40):
        assert server.http.get("/api/codes/AAAAAA").status_code == 404


def test_spectators_are_limited_and_cannot_keep_a_player_out(server):
    ann = server.create()
    with ExitStack() as stack:

        def open_sockets(player, number):
            return [stack.enter_context(player.connect()).first for _ in range(number)]

        for player, most in (
            (ann.spectator(), limits.SPECTATORS_PER_TABLE),
            (ann, limits.SOCKETS_PER_PERSON),
        ):
            *accepted, last = open_sockets(player, most + 1)
            assert {message["type"] for message in accepted} == {"state"}
            assert (last["status"], last["key"]) == (429, "server.limit.sockets")


def test_sockets_per_address():
    allowed = limits.Limits(enforced=True)
    for _ in range(limits.SOCKETS_PER_ADDRESS):
        allowed.open_socket("here")
    with pytest.raises(Refusal):
        allowed.open_socket("here")
    allowed.open_socket("there")
    allowed.close_socket("here")
    allowed.close_socket("here")
    allowed.open_socket("here")


def test_a_household_on_ipv6_is_one_address():
    assert limits.address_of("2001:db8::1") == limits.address_of("2001:db8::f:2")
    assert limits.address_of("2001:db8::1") != limits.address_of("2001:db8:0:1::1")
    assert limits.address_of("::ffff:192.0.2.1") == "192.0.2.1"


def test_a_large_or_deep_body_is_refused(server):
    large = b" " * (limits.LARGEST_BODY + 1)
    for content in (large, iter([large])):
        assert refused(server.http.post("/api/tables", content=content)) == (
            413,
            "server.limit.body",
        )
    assert server.http.post("/api/replay", content=b" " * 5_300_000).status_code == 413
    deep = server.http.post("/api/tables", content=b"[" * 30_000)
    assert refused(deep) == (422, "server.limit.nesting")
    assert server.create(name='"' + "[" * 23).get()["table"]["you"]["name"].endswith("[[[")


def test_a_large_message_closes_the_socket(server):
    with server.create().connect() as socket, pytest.raises(ConnectionClosed, match="1009"):
        socket.send(turn=0, move="x" * limits.LARGEST_MESSAGE)
        socket.receive()


def test_a_stranger_cannot_hold_every_request_for_a_seat(public):
    stranger = public.create().spectator()
    for asker, times in (("Spam", 12), ("Cy", 1), ("More spam", 14)):
        move_house(public)
        for _ in range(times):
            ok(stranger.post("/requests", name=asker))
    names = [request["name"] for request in stranger.get()["table"]["requests"]]
    assert (len(names), names.count("Cy")) == (12, 1)
