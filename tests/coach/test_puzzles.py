import msgspec
import pytest

from bluffhouse import coach
from bluffhouse.coach import puzzles
from bluffhouse.core.coaching import as_json
from bluffhouse.core.errors import BluffhouseError
from tests.coach.games import dice_record, play, words

# Bo holds a two, so his challenge cannot win.
BLUNDER = dice_record("start 0", "roll 0 3", "roll 1 2", "0 bid 1x2", "1 challenge", dice=1)


def up_to(record, step):
    return record | {"steps": record["steps"][:step]}


@pytest.mark.parametrize("game", ["liars-dice", "dudo"])
def test_an_endgame_has_one_clearly_best_move_and_its_number_brings_it_back(game):
    made = [as_json(puzzles.drill(game, "endgame", number)) for number in range(8)]
    for puzzle in made:
        best, second, *_ = moves = puzzle["moves"]
        assert puzzle["exact"]
        assert best["chance"] - second["chance"] > 0.0998
        assert [move for move in moves if move["sound"]] == [best]
        assert sorted(move["move"] for move in moves) == sorted(puzzle["legal"])
        assert all(map(words, [*puzzle["reasons"], *(move["words"] for move in moves)]))
    assert as_json(puzzles.drill(game, "endgame", 3)) == made[3]
    assert len({msgspec.json.encode(puzzle["view"]) for puzzle in made}) > 5
    assert {puzzle["moves"][0]["move"].split()[0] for puzzle in made} >= {"bid", "challenge"}


@pytest.mark.parametrize(
    ("game", "options"), [("liars-dice", {"dice": 3}), ("wind-cloud-sun", {"rounds": 2})]
)
def test_a_turning_point_agrees_with_its_review(game, options):
    record = play(game, ["random"] * 3, options, 2).record()
    points = coach.review(record)["players"][0]["turning_points"]
    assert points
    for point in points:
        puzzle = as_json(puzzles.turning_point(up_to(record, point["step"])))
        best, (made,) = puzzle["moves"][0], [move for move in puzzle["moves"] if move["played"]]
        assert (puzzle["seat"], best["move"], made["move"]) == (0, point["better"], point["move"])
        expected = max(best["chance"] - point["cost"], 0)
        assert made["chance"] == pytest.approx(expected, abs=2e-4)
        assert best["sound"]
        assert not made["sound"]
        assert all(map(words, puzzle["reasons"]))


def test_a_puzzle_shows_only_what_its_player_saw():
    twin = BLUNDER | {"steps": [step.replace("roll 0 3", "roll 0 5") for step in BLUNDER["steps"]]}
    assert as_json(puzzles.turning_point(twin)) == as_json(puzzles.turning_point(BLUNDER))


def test_a_call_out_of_turn_can_be_answered_by_staying_quiet():
    rolls = ["roll 0 12", "roll 1 34", "roll 2 22"]
    record = dice_record("start 0", *rolls, "0 bid 1x2", "2 calza", players=3, dice=2, calza=True)
    quiet, calza = puzzles.turning_point(record).moves
    assert (quiet.move, quiet.sound, calza.move, calza.played) == (None, True, "calza", True)


@pytest.mark.parametrize("step", [1, 3])
def test_only_a_costly_choice_is_a_turning_point(step):
    with pytest.raises(BluffhouseError, match="not a turning point"):
        puzzles.turning_point(up_to(BLUNDER, step))


def test_the_review_adds_up_more_than_the_turning_points_that_it_shows():
    record = play("liars-dice", ["random"] * 3, {"penalty": "one"}, 2).record()
    players = coach.review(record)["players"]
    shown = [sum(point["cost"] for point in player["turning_points"]) for player in players]
    beyond = [player["lost"] - cost for player, cost in zip(players, shown, strict=True)]
    assert min(beyond) > -0.001
    assert max(beyond) > 0.02
