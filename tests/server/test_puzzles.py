from bluffhouse.coach import puzzles
from bluffhouse.core.coaching import as_json
from tests.coach.test_puzzles import BLUNDER, up_to
from tests.server.harness import DICE, WEATHER, ok, refused


def test_an_endgame_is_the_same_for_everybody(server):
    assert ok(server.http.get(f"/api/games/{DICE}/puzzles/7")) == as_json(
        puzzles.drill(DICE, "endgame", 7)
    )
    stars = as_json(puzzles.drill(DICE, "stars", 7))
    assert ok(server.http.get(f"/api/games/{DICE}/puzzles/7?theme=stars")) == stars
    for path, status in (
        (f"{WEATHER}/puzzles/7", 404),
        (f"{DICE}/puzzles/7?theme=palifico", 404),
        (f"{DICE}/puzzles/-1", 422),
        (f"{DICE}/puzzles/{10**9}", 422),
    ):
        assert server.http.get(f"/api/games/{path}").status_code == status


def test_a_turning_point_is_nobodys_to_see_until_the_game_is_over(server):
    ann, bo = server.seat_record(up_to(BLUNDER, 4))
    assert refused(bo.request("GET", "/puzzle?step=4")) == (409, "server.not-over")
    ok(bo.move("challenge"))
    assert bo.get("/puzzle?step=5") == as_json(puzzles.turning_point(BLUNDER))
    for step in (2, 6):
        assert refused(bo.request("GET", f"/puzzle?step={step}"))[1] == "practice.no-turning-point"

    ok(ann.post("/next", start=True))
    assert refused(bo.request("GET", "/puzzle?step=3")) == (409, "server.not-over")
    assert bo.get("/puzzle?game=1&step=5")["seat"] == 1
