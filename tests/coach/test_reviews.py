import json
import re
from itertools import cycle
from random import Random
from types import SimpleNamespace

import pytest

from bluffhouse import BluffhouseError, Match, coach
from bluffhouse.coach import reviews
from bluffhouse.core.coaching import Judgement, as_json
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import GAMES, load_game, load_spec
from tests.coach.games import dice_record, play, words


def points(review, seat):
    return review["players"][seat]["turning_points"]


def assert_readable(review):
    assert json.loads(json.dumps(review)) == review
    messages = list(review["notes"])
    for player in review["players"]:
        messages += player["summary"] + player["total"]
        for point in player["turning_points"]:
            messages += [point[part] for part in ("when", "advice", "played", "verdict")]
            messages += point["knew"]
    assert all(map(words, messages))


def test_an_endgame_blunder_has_an_exact_cost():
    record = dice_record("start 0", "roll 0 5", "roll 1 *", "0 bid 1x5", "1 challenge", dice=1)
    review = coach.review(record)
    (point,) = points(review, 1)
    assert (point["step"], point["round"], point["move"]) == (5, 1, "challenge")
    assert point["exact"] and point["cost"] > 0.5
    assert [words(line) for line in point["knew"][:2]] == [
        "Held ★, with 2 dice in play.",
        "Ann had bid 1 five, 100% likely to be true.",
    ]
    assert "exact" in words(point["verdict"])
    assert points(review, 0) == []


def test_a_lucky_blunder_is_marked_and_an_unlucky_sound_move_is_not():
    def review(rival):
        steps = "start 0", "roll 0 11234", f"roll 1 {rival}", "0 bid 5x5", "1 challenge"
        return coach.review(dice_record(*steps))

    lucky, punished = review("555**"), review("11223")
    assert points(lucky, 0) == points(punished, 0) != []
    assert "estimate" in words(points(lucky, 0)[0]["verdict"])

    steps = "start 0", "roll 0 *****", "roll 1 1223*", "0 bid 6x5", "1 challenge"
    unlucky = coach.review(dice_record(*steps))
    assert unlucky["players"][1]["stats"]["challenges_won"] == 0
    assert points(unlucky, 1) == []


def test_bluffs_and_challenges_are_counted():
    first = "roll 0 55", "roll 1 12", "roll 2 34", "0 bid 2x5", "1 bid 4x5", "2 challenge"
    second = "roll 0 11", "roll 2 23", "2 bid 1x2", "0 bid 2x1", "2 challenge"
    review = coach.review(dice_record("start 0", *first, *second, players=3, dice=2))
    summaries = [[words(line) for line in player["summary"]] for player in review["players"]]
    assert summaries == [
        ["Bluffed in 0 of 2 bids.", "Never challenged."],
        ["Bluffed in 1 of 1 bid.", "Never challenged."],
        ["Bluffed in 0 of 1 bid.", "Won 1 of 2 challenges."],
    ]
    assert not review["finished"]


def test_a_wild_calza_is_a_turning_point():
    rolls = "roll 0 11111", "roll 1 22222", "roll 2 55555"
    review = coach.review(
        dice_record("start 2", *rolls, "2 bid 1x2", "1 calza", players=3, calza=True)
    )
    (point,) = points(review, 1)
    assert point["better"] is None
    assert review["players"][1]["stats"]["calzas"] == 1
    assert_readable(review)


def test_weak_dice_play_draws_far_more_blame_than_the_experts():
    blame = [0, 0]
    for seed in range(6):
        review = coach.review(play("liars-dice", ["expert", "random"], {}, seed).record())
        for seat in 0, 1:
            blame[seat] += sum(point["cost"] for point in points(review, seat))
    assert blame[1] > 0.5 > 4 * blame[0]


def test_a_game_with_every_kind_of_dice_move_is_reviewed():
    options = {"dice": 3, "reroll": True, "calza": True, "exact": "transfer"}
    review = coach.review(play("liars-dice", ["random", "normal", "easy"], options, 5).record())
    assert_readable(review)
    assert 0 < len(points(review, 0)) <= 3


def test_wind_cloud_sun_is_judged_without_hindsight():
    match = play("wind-cloud-sun", ["random", "normal", "normal"], {"rounds": 3}, 1)
    record, progress = match.record(), []
    review = coach.review(record, lambda *counts: progress.append(counts))
    assert_readable(review)
    assert progress[-1][0] == progress[-1][1] == len(progress)

    point = points(review, 0)[0]
    assert record["steps"][point["step"] - 1] == f"0 {point['move']}"
    assert not point["exact"] and point["cost"] > point["margin"]
    before = Match.from_record(record | {"steps": record["steps"][: point["step"] - 1]})
    assert point["better"] in map(str, before.legal(0))
    so_far = coach.review(record | {"steps": record["steps"][: point["step"]]})
    assert points(so_far, 0)[-1] == point


def test_a_record_with_no_moves_has_an_empty_review():
    review = coach.review(dice_record())
    assert [player["decisions"] for player in review["players"]] == [0, 0]
    assert_readable(review)


def test_an_impossible_record_is_refused_by_its_step():
    with pytest.raises(BluffhouseError, match="Step 2"):
        coach.review(dice_record("start 0", "0 challenge"))


def whole_percents(message):
    return [int(number) for number in re.findall(r"(?<![±\d])(\d+)%", words(message))]


@pytest.mark.parametrize("game", GAMES)
def test_turning_points_show_their_own_moments_and_their_costs_add_up(game, monkeypatch):
    """The judge is a quick one that faults half of all choices, so that many games can be tried."""
    rules, rng = load_game(game), Random(1)

    def judge(view, move, least):
        others = [other for other in view.legal if other != move]
        costly = others and rng.random() < 0.5
        return Judgement(rng.choice(others), least + rng.random() / 10) if costly else None

    part = load_spec(game).coach()
    monkeypatch.setattr(part, "judge", judge)
    monkeypatch.setattr(
        reviews, "load_spec", lambda game: SimpleNamespace(coach=lambda: part, study=None)
    )
    with_unlisted = 0
    for seed, preset in zip(range(50), cycle(rules.presets.values())):
        options = {**preset, "rounds": 2} if game == "wind-cloud-sun" else preset
        record = play(game, ["random"] * rules.players[seed % 2], options, seed).record()
        players = coach.review(record)["players"]
        for player in players:
            listed = [whole_percents(point["verdict"])[0] for point in player["turning_points"]]
            assert listed == [point["percent"] for point in player["turning_points"]]
            told = [whole_percents(line)[0] for line in player["total"]] or [sum(listed)]
            assert sum(listed) + sum(told[:-1]) == told[-1] == player["lost_percent"]
            assert player["lost"] == pytest.approx(told[-1] / 100, abs=player["decisions"] / 199)
            with_unlisted += len(told) == 2

        due = {point["step"]: point for player in players for point in player["turning_points"]}
        again = Playthrough.before(record)
        for number, step in enumerate(record["steps"][: max(due, default=0)], 1):
            if point := due.get(number):
                seen = again.view(int(step.split()[0]))
                assert point["view"] == as_json(rules.present(seen))
                assert words(point["when"]).endswith(f" {seen.round}")
            again.apply_step(step)
    assert with_unlisted > 0
