"""Friends who arrive late, wander off, and stay for another game."""

from tests.server import positions
from tests.server.harness import DICE, WEATHER, Player, ok, play_out, refused, wait_for


def table(player):
    return player.get()["table"]


def notices(socket):
    prefix = "server.notice."
    return [e["key"].removeprefix(prefix) for e in socket.events if e["key"].startswith(prefix)]


def ask(player, name, **more):
    asked = ok(player.spectator().post("/requests", name=name, **more))
    return Player(player.server, player.table, asked["token"]), f"/requests/{asked['id']}"


def wait_until_gone(host, seat):
    wait_for(lambda: table(host)["seats"][seat]["takeable"])


def test_one_request_starts_a_game_against_bots_with_the_coach(server):
    made = table(server.create(players=3, start=True, guided=True))
    assert (made["status"], made["coach"], made["guided"]) == ("playing", True, True)
    assert [seat["bot"] for seat in made["seats"]] == [None, "easy", "easy"]
    assert table(server.party()[0])["coach"] is False


def test_the_host_adds_and_removes_bots_and_a_friend_takes_a_bots_seat(server):
    ann = server.create(players=3, name="Momo")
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


def test_no_host_can_take_a_seat_that_is_in_use(server):
    ann, bo = server.seat_record(positions.dice("12", "34"))
    spy, request = ask(ann, "Spy")
    ok(bo.request("PUT", "/seats/1/bot"))
    assert refused(ann.post(request, seat=1)) == (409, "server.seat-in-use")
    assert refused(ann.request("DELETE", "/seats/1")) == (409, "server.is-playing")
    assert refused(spy.move("bid 1x1")) == refused(spy.post("/reclaim")) == (403, "server.no-seat")
    assert spy.get()["view"]["cup"] == []
    ok(ann.request("DELETE", request))
    assert spy.request("GET").status_code == 401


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


def test_a_latecomer_gets_an_absent_players_seat_who_takes_it_back(brisk):
    ann, bo = brisk.seat_record(positions.dice("12", "34"))
    cy, request = ask(ann, "Cy")
    with ann.connect() as hosts, cy.connect() as cys:
        assert cys.first["table"]["you"]["asking"]
        wait_until_gone(ann, 1)
        seated = cys.reach(ok(ann.post(request, seat=1))["version"])
        assert (seated["reset"], seated["view"]["cup"]) == (True, [3, 4])
        assert (bo.get()["view"]["cup"], table(bo)["you"]["reclaim"]) == ([], 1)
        version = ok(bo.post("/reclaim"))["version"]
        assert cys.reach(version)["view"]["cup"] == []
        assert not [event for event in cys.events if event["only"] is not None]
        assert bo.get()["view"]["cup"] == [3, 4]
        hosts.reach(version)
    assert notices(hosts) == ["given", "back"]


def test_one_who_lost_their_token_asks_for_their_seat_and_keeps_their_wins(brisk):
    ann, bo = brisk.seat_record(positions.dice("1", "2", then=["0 bid 2x5"]))
    with ann.connect():
        ok(bo.move("challenge"))
        ok(ann.post("/next", start=True))
        again, request = ask(ann, "bo")
        assert table(ann)["requests"][0]["seat"] == 1
        wait_until_gone(ann, 1)
        ok(ann.post(request, seat=1))
    assert (table(again)["you"]["seat"], table(again)["seats"][1]["wins"]) == (1, 1)


def test_when_the_host_has_gone_somebody_who_is_there_becomes_host(brisk):
    _, _, third = brisk.seat_record(positions.dice("1", "2", "3"))
    with third.connect() as socket:
        socket.until(lambda message: message["table"]["you"]["host"])
        assert notices(socket) == ["host"]
        ok(third.post("/pause"))


def test_a_host_who_leaves_hands_on_the_job_and_the_seat(server):
    ann, bo = server.party(options={"dice": 1})
    ok(ann.request("DELETE", "/seats/0"))
    assert ann.request("GET").status_code == 401
    play_out([bo])
    ok(bo.post("/next"))
    assert table(bo)["seats"][0]["name"] != "Ann"


def test_an_empty_lobby_makes_its_next_guest_host(server):
    ann = server.create()
    ok(ann.request("DELETE", "/seats/0"))
    assert table(ann.invite("Bo"))["you"]["host"]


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
    wins = [sum(game["winner"] == seat for game in games) for seat in range(3)]
    assert [seat["wins"] for seat in table(ann)["seats"]] == wins
    assert ann.get("/record?game=1") == first


def test_the_home_page_gets_a_summary_of_each_table_that_exists(server):
    ann, bo = server.seat_record(positions.dice("1", "2"))
    ok(ann.move("bid 2x5"))
    tickets = [{"table": p.table, "token": p.token} for p in (ann, bo, Player(server, "0" * 24))]

    def summaries():
        found = ok(server.http.post("/api/summaries", json={"tables": tickets}))["tables"]
        return [(line["seat"], line["status"], line["your_turn"], line["winner"]) for line in found]

    assert summaries() == [(0, "playing", False, None), (1, "playing", True, None)]
    ok(bo.move("challenge"))
    assert summaries() == [(0, "finished", False, 1), (1, "finished", False, 1)]
