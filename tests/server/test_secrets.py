import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.server import positions
from tests.server.harness import Player, ok, refused


def everything_told(player, others_move):
    """Every byte that a player can get while another seat moves, less the table's own names."""
    code = player.get()["table"]["code"]
    with player.connect() as socket:
        told = [json.dumps(socket.first)]
        told.append(json.dumps(socket.reach(ok(others_move())["version"])))
        told += [player.request("GET", r).text for r in ("", "/record", "/replay", "/review")]
        told += [player.request("GET", f"/record?game={number}").text for number in (0, 1, 2)]
        for move in ("bid 9x9", "reveal 55", "stash tax tax tax", "weather sun sun sun"):
            told += [player.move(move, turn).text for turn in range(8)]
    return [text.replace(player.table, "").replace(code, "") for text in told]


@pytest.mark.parametrize("spectating", [False, True])
def test_other_cups_change_nothing_that_a_seat_is_told(server, spectating):
    def told(*cups):
        ann, bo, _ = server.seat_record(positions.dice(*cups, reroll=True), coach=True)
        return everything_told(bo.spectator() if spectating else bo, lambda: ann.move("bid 2x2"))

    assert told("11", "34", "5*") == told("2*", "34", "13")
    assert (told("11", "34", "5*") == told("11", "33", "5*")) == spectating


def test_the_deck_the_stash_and_weather_change_nothing_that_a_seat_is_told(server):
    record = positions.before_weather()
    start, deck, *markets, stash = record["steps"]
    farmer = int(stash[0])
    cards = sorted(deck.split()[1:])
    other = [start, f"deck {' '.join(cards)}", *markets, f"{farmer} stash {' '.join(cards[:3])}"]
    assert other[-1] != stash

    def told(steps, weather):
        players = server.seat_record(record | {"steps": steps})
        return everything_told(players[farmer - 1], lambda: players[farmer].move(weather))

    assert told(record["steps"], "weather sun wind cloud") == told(other, "weather cloud sun wind")


def test_a_player_who_is_out_sees_what_a_spectator_sees(server):
    then = ["0 bid 1x5", "1 challenge", "roll 1 4", "roll 2 5"]
    ann, *_ = server.seat_record(positions.dice("1", "2", "3", then=then))
    assert ann.get()["view"] | {"seat": None} == ann.spectator().get()["view"]


HOSTS_JOBS = [
    ("POST", "/start", {}),
    ("PATCH", "", {"clock": 30}),
    ("PUT", "/seats/2/bot", {}),
    ("DELETE", "/seats/0", {}),
    ("POST", "/pause", {}),
    ("POST", "/resume", {}),
    ("POST", "/next", {}),
    ("POST", "/end", {}),
    ("PUT", "/host", {"seat": 1}),
    ("PATCH", "", {"locked": True}),
    ("POST", "/requests/3", {"seat": 2}),
    ("DELETE", "/requests/3", {}),
]


@pytest.mark.parametrize(("method", "route", "body"), HOSTS_JOBS)
def test_only_the_host_does_the_hosts_job(server, method, route, body):
    ann = server.create(players=3)
    guest, nobody = ann.invite("Bo"), ann.spectator()
    ok(nobody.post("/requests", name="Cy"))
    other_host = Player(server, ann.table, server.create().token)
    before = ann.get()
    assert refused(guest.request(method, route, **body)) == (403, "server.host-only")
    assert refused(nobody.request(method, route, **body)) == (401, "server.no-token")
    assert refused(other_host.request(method, route, **body)) == (401, "server.bad-token")
    assert ann.get() == before


def test_tokens_are_long_and_neither_stored_nor_logged_nor_shown(server):
    ann, bo = server.party()
    with ann.connect() as socket:
        bo.move("nonsense")
    files = b"".join(
        file.read_bytes() for file in server.folder.iterdir() if "lock" not in file.name
    )
    assert ann.table.encode() in files
    for token in (ann.token, bo.token):
        assert len(token) >= 32
        assert token.encode() not in files
        assert token not in json.dumps([socket.first, ann.get()])
    assert ann.spectator().get(f"?token={ann.token}")["table"]["you"] is None


def test_other_sites_pages_are_kept_out(server):
    ann = server.create()
    for origin in ("https://other.example", "null", f"{server.url}0"):
        with pytest.raises(InvalidStatus, match="403"):
            ann.socket(origin=origin)
        answer = server.http.post("/api/tables", json={}, headers={"Origin": origin})
        assert refused(answer) == (403, "server.bad-origin")
    with ann.connect(origin=server.url) as socket:
        assert socket.first["type"] == "state"


def test_pages_have_a_strict_policy_and_positions_are_not_cached(server):
    ann = server.create()
    for path in ("/", "/new", f"/t/{ann.table}", f"/t/{ann.table}/replay", "/j/ABCDEF"):
        page = server.http.get(path)
        policy = page.headers["content-security-policy"]
        assert page.headers["content-type"].startswith("text/html")
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert not re.search(r"unsafe|\*|http", policy)
    assert ann.request("GET").headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "path",
    [
        "%2e%2e/locales/en/core.json",
        "..%5clocales%5cen%5ccore.json",
        "%00.js",
        "web/kit",
        "",
        "locales/en/core.json",
        "web/%2e%2e/locales/en/core.json",
    ],
)
def test_only_the_clients_files_are_served(server, path):
    assert server.http.get(f"/static/{path}").status_code == 404
