"""Nobody becomes somebody else, and the organiser can always put a name right."""

import json
from concurrent.futures import ThreadPoolExecutor

from bluffhouse.table.tokens import new_token
from tests.server.clubs import Club
from tests.server.harness import Player, ok, on_turn, play_out, refused, run_command


def tap(club, name):
    return ok(club.call("POST", f"/members/{club.id_of(name)}/claim"))["token"]


def who(club, *tokens):
    names = club.names()
    return [names.get(club.get(token)["you"]) for token in tokens]


def test_a_name_that_is_here_needs_the_word_of_its_holder_or_the_organiser(server):
    club = Club(server, "AB")
    a, b = club.tokens.values()
    stranger = tap(club, "A")
    assert who(club, a, stranger) == ["A", None]
    (claim,) = club.get(a)["claims"]
    assert [len(club.get(it)["claims"]) for it in (b, None, club.key, stranger)] == [0, 0, 1, 1]
    for token in (stranger, b):
        assert club.call("POST", f"/claims/{claim['id']}", token).status_code == 403
    ok(club.call("DELETE", f"/claims/{claim['id']}", a))

    for approver in (a, club.key):
        new = tap(club, "A")
        ok(club.call("POST", f"/claims/{club.get(new)['claims'][0]['id']}", approver))
        assert who(club, a, new) == [None, "A"]


def test_a_name_that_is_not_here_takes_one_tap_and_a_wrong_tap_harms_nobody(server):
    club = Club(server, "AB")
    ok(club.call("DELETE", "/you", tap(club, "A")))
    assert (who(club, club.tokens["A"]), club.get(club.key)["claims"]) == (["A"], [])
    assert [member["here"] for member in club.get()["members"]] == [True, True]

    ok(club.organise("PATCH", f"/members/{club.id_of('B')}", here=False))
    wrong, right = tap(club, "B"), tap(club, "B")
    assert who(club, wrong, right) == ["B", None]
    ok(club.call("DELETE", "/you", wrong))
    assert who(club, wrong, right) == [None, "B"]
    assert club.get()["members"][1]["here"]


def test_undoing_a_wrong_tap_gives_the_name_back_to_the_phone_that_had_it(server):
    club = Club(server, "A")
    ok(club.organise("PATCH", f"/members/{club.id_of('A')}", here=False))
    wrong = tap(club, "A")
    assert who(club, club.tokens["A"], wrong) == [None, "A"]
    ok(club.call("DELETE", "/you", wrong))
    assert who(club, club.tokens["A"], wrong) == ["A", None]
    assert club.get()["here"] == []


def test_a_wrong_tap_can_be_undone_at_a_table_and_the_seat_goes_with_the_name(server):
    club = Club(server, "AB")
    (table,) = club.deal()
    wrong, right = Player(server, table["id"], club.tokens["A"]), tap(club, "A")
    for _ in "AB":
        player, now = on_turn(club.players(table))
        ok(player.move(now["legal"][0]))
    ok(club.call("DELETE", "/you", wrong.token))
    assert who(club, wrong.token, right) == [None, "A"]
    assert wrong.get()["view"]["seat"] is None
    club.tokens["A"] = right
    play_out(club.players(table))
    assert [row["games"] for row in club.standings()] == [1, 1]


def test_a_seat_that_is_given_up_with_nobody_asking_holds_up_no_game(server):
    club = Club(server, "AB")
    (table,) = club.deal()
    ok(club.call("DELETE", "/you", club.tokens["A"]))
    play_out([player for player in club.players(table) if player.token == club.tokens["B"]])
    assert "B" in [row["name"] for row in club.standings()]


def test_a_tap_or_a_new_name_that_is_sent_again_counts_once(server):
    club, own, other = Club(server, ""), new_token(), new_token()
    members = f"/api/clubs/{club.id}/members"
    for _ in range(2):
        ok(server.http.post(members, json={"name": "A", "token": own}))
        ok(server.http.post(f"{members}/1/claim", json={"token": other}))
    assert (len(club.names()), len(club.get(club.key)["claims"])) == (1, 1)


def test_the_organiser_moves_a_seated_name_from_a_connected_phone_and_its_game_counts(server):
    club = Club(server, "AB")
    (table,) = club.deal()
    seat = club.names_at(table).index("A")
    players = club.players(table)
    wrong = players[seat]
    for _ in players:
        player, now = on_turn(players)
        ok(player.move(now["legal"][0]))
    with wrong.connect() as socket:
        moved = ok(club.organise("POST", f"/members/{club.id_of('A')}/token"))
        socket.until(lambda message: message["view"]["seat"] is None)
    club.tokens["A"] = moved["token"]
    assert who(club, wrong.token, moved["token"]) == [None, "A"]
    assert refused(wrong.post("/reclaim")) == (403, "server.no-seat")
    play_out(club.players(table))
    assert [row["games"] for row in club.standings()] == [1, 1]


def test_signing_out_at_an_earlier_table_holds_at_the_club_and_at_the_next_table(server):
    club = Club(server, "AB")
    club.play(first := club.deal()[0])
    old, new, (second,) = club.tokens["A"], new_token(), club.deal()
    ok(Player(server, first["id"], old).request("PUT", "/token", token=new))
    assert who(club, old, new) == [None, "A"]
    assert Player(server, second["id"], old).request("GET").status_code == 401
    assert len(Player(server, second["id"], new).get()["view"]["cup"]) == 5


def test_the_operator_issues_a_new_key_which_ends_the_old_one_at_open_tables_too(server):
    club = Club(server, "AB")
    (table,) = club.deal()
    command = ["tables", "new-key", "--database", server.database]
    assert "no club" in run_command(*command, "ZZZZZZZ").stderr
    issued = json.loads(run_command(*command, club.get()["code"], "--json").stdout)
    assert issued["path"].startswith(f"/c/{club.id}#token=")
    key = issued["path"].rpartition("=")[2]
    assert Player(server, table["id"], club.key).post("/pause").status_code == 401
    assert [club.get(it)["organising"] for it in (club.key, key)] == [False, True]
    ok(Player(server, table["id"], key).post("/pause"))


def test_no_two_names_can_have_one_token(server):
    club = Club(server, "AB")
    (table,) = club.deal()
    own = Player(server, table["id"], club.tokens["A"])
    second_name = ok(club.call("POST", "/members", name="C"))["token"]
    for token in (second_name, tap(club, "B"), club.key):
        assert refused(own.request("PUT", "/token", token=token)) == (409, "server.token-in-use")
    assert who(club, own.token, second_name) == ["A", "C"]
    assert own.get()["view"]["cup"]


def test_of_two_answers_at_once_only_one_counts(server):
    club = Club(server, "AB")
    club.deal()
    askers = [tap(club, "A"), tap(club, "A")]
    paths = [f"/claims/{claim['id']}" for claim in club.get(club.key)["claims"]]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda path: club.organise("POST", path).status_code, paths)
        expected = [{200: "A", 404: None}[status] for status in answers]
    assert who(club, *askers) == expected
    assert expected.count("A") == 1


def test_a_claim_ends_when_its_name_leaves(server):
    club = Club(server, "A")
    holder, asker, path = club.tokens["A"], tap(club, "A"), f"/members/{club.id_of('A')}"
    ok(club.call("PATCH", path, holder, here=False))
    assert club.get(asker)["claims"] == []
    ok(club.call("PATCH", path, holder, here=True))
    ok(club.call("DELETE", "/you", holder))
    assert who(club, holder, asker) == [None, None]


def test_swapped_names_can_be_put_right_in_mid_game(server):
    club = Club(server, "AB")
    (table,) = club.deal()
    a, b, seat = club.id_of("A"), club.id_of("B"), club.names_at(table).index("A")
    ok(club.organise("PATCH", f"/members/{b}", name="C"))
    ok(club.organise("PATCH", f"/members/{a}", name="B"))
    moved = ok(club.organise("POST", f"/members/{a}/token"))["token"]
    assert Player(server, table["id"], moved).get()["table"]["you"]["seat"] == seat


def test_a_seat_changes_hands_only_with_its_name(server):
    club = Club(server, "AB")
    organiser = Player(server, club.deal()[0]["id"], club.key)
    assert refused(organiser.request("PATCH", locked=False)) == (409, "server.club.never")
    assert refused(organiser.spectator().post("/requests", name="A")) == (409, "server.locked")
