import json
import re
import socket as sockets
from contextlib import ExitStack
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed

from bluffhouse.server.api import limits
from bluffhouse.table.errors import Refusal
from bluffhouse.table.setup import Result
from tests.server import positions
from tests.server.clubs import Club
from tests.server.harness import DICE, WEATHER, Server, ok, on_turn, play_out, refused, wait_for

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


def test_sixty_phones_behind_one_router_load_join_play_and_take_hints(public):
    page = public.http.get("/").text
    files = re.findall(r"/assets/[\w./-]+\.(?:js|css|svg)", page)
    assert files
    tables = [public.create(DICE, 6, options={"dice": 1}, coach=True) for _ in range(10)]
    with ExitStack() as stack:
        for _ in range(60):  # all of them look at one table first
            assert stack.enter_context(tables[0].spectator().connect()).first["type"] == "state"
        for host in tables:
            code = host.get()["table"]["code"]
            friends = [host, *(host.invite(f"Guest {number}") for number in range(5))]
            for friend in friends:
                for path in ("/", "/api/server", "/api/games", "/api/messages/en", *files):
                    assert public.http.get(path).status_code == 200
                assert public.http.get("/api/codes/AAAAAA").status_code == 404
                ok(public.http.get(f"/api/codes/{code}"))
                ok(public.http.post("/api/summaries", json={"tables": []}))
                assert stack.enter_context(friend.connect()).first["type"] == "state"
            ok(host.post("/start"))
            for _ in range(18):
                ok(on_turn(friends)[0].post("/hint"))
            play_out(friends)
            for friend in friends:
                friend.get("/replay")


def test_files_are_never_counted(public):
    assert not flood(public, "/static/web/icon.svg", 4000)


def heavy_table(server, size):
    """A table whose setup has that many bytes, so that a few requests stand for thousands."""
    padding = Result(0, DICE, ["x" * size], None, [])
    return server.seat_record(positions.dice("1", "2"), results=[padding])[0]


def test_an_address_pays_for_what_it_stores_but_may_always_move(public):
    ann, names = heavy_table(public, 900_000), (f"Ann {number}" for number in count())
    passed, key = until_refused(lambda: ann.request("PUT", "/name", name=next(names)), 20)
    assert (passed >= 5, key) == (True, "server.limit.storage")
    ok(ann.move("bid 1x1"))


def test_an_address_pays_for_what_it_makes_the_server_send(public):
    ann = heavy_table(public, 20_000_000)

    def hello():
        with ann.spectator().connect(max_size=None) as socket:
            return socket.first

    assert hello()["type"] == "state"
    assert until_refused(lambda: ann.request("GET"), 20)[1] == "server.limit.rate"
    assert wait_for(lambda: hello().get("key")) == "server.limit.rate"
    move_house(public)
    ok(public.http.get("/api/server"))


def test_an_address_pays_for_large_bodies(public):
    body = {"game": DICE, "name": "a" + "\u0301\u0316" * 5000}
    assert refused(public.http.post("/api/tables", json=body)) == (422, "core.name.long")
    padded = json.dumps({"tables": []}).ljust(limits.LARGEST_BODY)
    passed, _ = until_refused(lambda: public.http.post("/api/summaries", content=padded), 400)
    assert passed > 50


def test_guessing_codes_is_stopped_for_that_address_only(public):
    code = public.create().get()["table"]["code"]
    passed, key = until_refused(lambda: public.http.get("/api/codes/AAAAAA"), 300)
    assert (passed >= 200, key) == (True, "server.limit.guesses")
    assert public.http.get(f"/api/codes/{code}").status_code == 429
    move_house(public)
    ok(public.http.get(f"/api/codes/{code}"))


def test_tables_per_address(public):
    body = {"game": WEATHER, "name": "Ann"}
    passed, key = until_refused(lambda: public.http.post("/api/tables", json=body), 500)
    assert (passed >= 250, key) == (True, "server.limit.storage")


def test_dealt_tables_count_too(public):
    club = Club(public, [f"P{number}" for number in range(200)])

    def deal_again():
        if (answer := club.organise("POST", "/deal", game=DICE, most=2)).status_code == 200:
            for table in club.get()["tables"]:
                club.organise("DELETE", f"/tables/{table['id']}")
        return answer

    assert until_refused(deal_again, 5)[1] == "server.limit.storage"


def flood(server, path, times):
    """Whether any of that many requests is refused."""
    address = server.http.headers["X-Forwarded-For"]
    request = f"HEAD {path} HTTP/1.1\r\nHost: here\r\nX-Forwarded-For: {address}\r\n\r\n".encode()
    last = request.replace(b"Host", b"Connection: close\r\nHost")
    answers = b""
    for _ in range(times // 500):
        with sockets.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(request * 499 + last)
            answers += connection.makefile("rb").read()
    assert answers.count(b"HTTP/1.1 ") == times
    return b"HTTP/1.1 429" in answers


def test_a_flood_of_requests_is_refused(public):
    assert not flood(public, "/x", 500)
    wait_for(lambda: flood(public, "/x", 500))


def test_no_limits_lifts_them(server):
    for _ in range(210):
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


def test_one_address_cannot_keep_other_spectators_out(public):
    spectator = public.create().spectator()

    def watch(stack, address):
        headers = {"X-Forwarded-For": address}
        return stack.enter_context(spectator.connect(additional_headers=headers))

    with ExitStack() as stack:
        oldest, *_ = [watch(stack, "198.51.100.1") for _ in range(limits.SPECTATORS_PER_TABLE)]
        assert watch(stack, "198.51.100.2").first["type"] == "state"
        assert oldest.answer()["status"] == watch(stack, "198.51.100.1").first["status"] == 429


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
