"""Friends who arrive late, wander off, and stay for another game."""

import pytest

from bluffhouse.bots import bot_names
from bluffhouse.table.tokens import new_token
from tests.server import positions
from tests.server.harness import DICE, WEATHER, Player, ok, play_out, refused
from tests.server.party import notices, table, wait_until_gone, wins


def test_one_request_starts_a_game_against_bots_with_the_coach(server):
    made = table(server.create(players=3, start=True, guided=True))
    assert (made["status"], made["coach"], made["guided"]) == ("playing", True, True)
    assert [seat["bot"] for seat in made["seats"]] == [None, "easy", "easy"]
    assert table(server.party()[0])["coach"] is False


def test_the_host_adds_and_removes_bots_and_a_friend_takes_a_bots_seat(server):
    ann = server.create(players=3, name=bot_names("en")[0])
    ok(ann.request("PUT", "/seats/1/bot", level="random"))
    ok(ann.request("PUT", "/seats/2/bot"))
    seats = table(ann)["seats"]
    assert [seat["bot"] for seat in seats] == [None, "random", "normal"]
    assert len({seat["name"] for seat in seats}) == 3
    assert ann.invite("Bo").seat == 2
    assert refused(ann.request("PUT", "/seats/2/bot")) == (409, "server.seat-in-use")
    assert ann.request("PUT", "/seats/3/bot").status_code == 404
    ok(ann.request("DELETE", "/seats/1"))
    assert table(ann)["seats"][1] is None


def test_another_game_or_size_keeps_the_people_and_fits_the_options(server):
    ann = server.create(players=6, options={"calza": True})
    for seat in range(1, 5):
        ok(ann.request("PUT", f"/seats/{seat}/bot", level="odds"))
    bo = ann.invite("Bo")
    ok(ann.request("PATCH", game=WEATHER, options={"bank": 50}))
    assert (table(bo)["you"]["seat"], table(bo)["options"]["rounds"]) == (3, 8)
    assert [seat["bot"] for seat in table(bo)["seats"]] == [None, "normal", "normal", None]
    ok(ann.request("PATCH", players=3))
    assert {"rounds": 9, "bank": 50}.items() <= table(bo)["options"].items()
    ann.invite("Cy")
    assert refused(ann.request("PATCH", game=DICE, players=2)) == (409, "server.too-many-people")
    ok(ann.post("/start"))
    assert refused(ann.request("PATCH", options={})) == (409, "server.is-playing")


def test_renaming(server):
    ann, bo = server.party()
    assert refused(bo.request("PUT", "/name", name="ann")) == (409, "core.name.taken")
    ok(bo.request("PUT", "/name", name="BO"))
    assert play_out([ann, bo])["players"] == ["Ann", "BO"]


def test_a_code_finds_its_table_however_it_is_typed(server):
    ann = server.create()
    code = table(ann)["code"]
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    for typed in (code, f" {code[:3].lower()}-{code[3:]}", wide):
        assert ok(server.http.get(f"/api/codes/{typed}")) == {"table": ann.table}


def test_a_connected_player_never_counts_as_gone(brisk):
    ann, bo, _ = brisk.seat_record(positions.dice("12", "34", "55"))
    with ann.connect(), bo.connect():
        wait_until_gone(ann, 2)
        assert refused(ann.request("PUT", "/seats/1/bot")) == (409, "server.seat-in-use")


def test_a_bot_stands_in_for_a_leaver_until_they_connect_again(brisk):
    ann, bo = brisk.seat_record(positions.dice("123", "345", then=["0 bid 1x1"]))
    with ann.connect() as socket:
        socket.until(lambda message: message["table"]["seats"][1]["takeable"])
        ok(ann.request("PUT", "/seats/1/bot"))
        socket.until(lambda message: message["waiting"] == [0])
        with bo.connect():
            socket.until(lambda m: "table" in m and m["table"]["seats"][1]["bot"] is None)
    assert notices(socket) == ["stand-in", "back"]


def test_a_bot_that_a_player_asked_for_plays_on_when_they_connect_again(server):
    ann, bo = server.seat_record(positions.dice("12", "34"))
    ok(bo.request("PUT", "/seats/1/bot"))
    with bo.connect() as socket:
        socket.send(type="ping")
        socket.until(lambda message: message["type"] == "pong")
    assert table(ann)["seats"][1]["bot"] == "normal"
    ok(bo.post("/reclaim"))
    assert table(ann)["seats"][1]["bot"] is None


@pytest.mark.parametrize("lang", ["zh-TW", "zh-CN"])
def test_bots_are_named_in_the_language_of_whoever_made_the_table(server, lang):
    body = {"game": DICE, "players": 2, "name": "Ann", "start": True}
    made = ok(server.http.post("/api/tables", json=body, headers={"Accept-Language": lang}))
    assert table(Player(server, made["table"]))["seats"][1]["name"] == bot_names(lang)[0]


def test_no_new_token_ends_in_punctuation():
    assert all(new_token().isalnum() for _ in range(100))


def test_the_same_people_go_on_to_other_games_with_a_tally(server):
    ann, bo = server.seat_record(positions.dice("1", "2", then=["0 bid 2x5"]))
    assert refused(ann.post("/next")) == (409, "server.is-playing")
    old_turn = bo.get()["turn"]
    ended = ok(bo.move("challenge"))["version"]
    first = ann.get("/record")
    with ann.connect() as socket:
        assert socket.reach(ok(ann.post("/next", start=True))["version"])["reset"]
    with bo.connect(ended) as socket:
        assert socket.first["reset"] and socket.first["turn"] > old_turn + 1
    assert refused(bo.move("challenge", old_turn)) == (409, "server.old-turn")
    assert ann.request("GET", "/record?game=2").status_code == 409
    play_out([ann, bo])
    ok(ann.post("/next"))
    ok(ann.request("PATCH", game=WEATHER, options={"rounds": 1}))
    ok(ann.post("/start"))
    play_out([ann, bo])
    games = table(ann)["games"]
    assert [game["game"] for game in games] == [DICE, DICE, WEATHER]
    assert wins(ann) == [sum(game["winner"] == seat for game in games) for seat in range(3)]
    assert ann.get("/record?game=1") == first


def test_the_home_page_gets_a_summary_of_each_table_that_exists(server):
    ann, bo = server.seat_record(positions.dice("1", "2"))
    ok(ann.move("bid 2x5"))
    devices = [ann.token], [bo.token], [ann.token, bo.token]
    tickets = [{"table": "0" * 24}, *({"table": ann.table, "tokens": it} for it in devices)]

    def summaries():
        found = ok(server.http.post("/api/summaries", json={"tables": tickets}))["tables"]
        return [(line["status"], line["your_turn"], line["winner"]) for line in found]

    assert summaries() == [("playing", turn, None) for turn in (False, True, True)]
    ok(bo.move("challenge"))
    assert summaries() == [("finished", False, "Bo")] * 3
