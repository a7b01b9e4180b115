from bluffhouse import analyse
from bluffhouse.games.dice.coach.positions import view_of
from tests.server.harness import WEATHER, Player, ok, play_out, refused

POSITION = {
    "game": "dahua",
    "options": {"dice": 2},
    "scores": [1, 2, 1],
    "palifico": False,
    "seat": 1,
    "cup": "66",
    "moves": ["4x2", "6x3", "6x4", "6x5"],
}


def test_a_position_is_answered_as_in_python_and_a_bad_one_is_refused(server):
    def ask(**changes):
        return server.http.post("/api/study", json=POSITION | changes)

    moves = ok(ask())["answer"]["moves"]
    assert [it["wins"] for it in moves] == [
        it["wins"] for it in analyse(view_of(POSITION))["moves"]
    ]
    assert "answer" not in ok(ask(cup=None))
    assert refused(ask(game=WEATHER)) == (404, "study.no-board")
    assert refused(ask(seat=-1))[1] == "dice.position.seat"
    assert refused(ask(moves=["9:double"]))[1] == "dice.position.move"
    assert ask(options={"dice": "many"}).is_client_error


def test_playing_on_seats_experts_and_reviews_only_what_was_played(server):
    made = ok(server.http.post("/api/study/table", json={"name": "Ann", "position": POSITION}))
    ann = Player(server, made["table"], made["token"], 0)
    now = ann.get()
    assert (now["view"]["cup"], now["view"]["scores"]) == ([6, 6], [2, 1, 1])
    assert [seat["bot"] for seat in now["table"]["seats"]] == [None, "expert", "expert"]
    assert "challenge" in now["legal"] and "cups" not in {k for k, v in now["view"].items() if v}
    play_out([ann])
    # The bid of six threes was a blunder, but it was only entered.
    assert all(it["step"] > 8 for it in ann.get("/review")["players"][0]["mistakes"])
