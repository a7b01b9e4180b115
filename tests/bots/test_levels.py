from collections import Counter
from math import sqrt
from random import Random

import pytest

from bluffhouse import BluffhouseError, Match, make_bot
from bluffhouse.bots import levels
from bluffhouse.bots.driver import next_move
from bluffhouse.core.registry import GAMES
from bluffhouse.games.dice.bots.scripted.bid_inference import Rivals
from bluffhouse.games.dice.rules.moves import Suit
from bluffhouse.games.liars_dice import Bid, Reveal
from bluffhouse.games.wind_cloud_sun.bots.expert import move_values
from tests.contract.tables import DICE, MARKET, any_table, played, positions
from tests.games.liars_dice import test_rules as dice

LEVELS = [(game, level) for game in GAMES for level in levels(game)]


def win_share(game, level, rivals, games):
    wins, players = 0, 1 + len(rivals)
    for number in range(games):
        match, rng = Match(game, players, seed=number // players), Random(number)
        bots = {
            (number + place) % players: make_bot(game, name, number * players + place)
            for place, name in enumerate([level, *rivals])
        }
        while not match.finished:
            match.play(*next_move(match, bots, rng))
        wins += match.winner == number % players
    return wins / games


@pytest.mark.parametrize(("game", "level"), LEVELS)
def test_a_bot_finishes_any_table_the_same_way_on_one_seed(game, level):
    for seed in range(2 if level == "expert" else 30):
        assert played(any_table(game, seed), level, seed).finished
    short = {"rounds": 2} if game == MARKET else {"dice": 2}
    first, second = (played(Match(game, 3, short, seed=1), level, 1).record() for _ in range(2))
    assert first == second


@pytest.mark.parametrize(("game", "level"), LEVELS)
def test_a_bot_with_no_move_declines(game, level):
    match = Match(game, 3, seed=1)
    idle = next(seat for seat in range(3) if not match.legal(seat))
    assert make_bot(game, level).choose(match.view(idle)) is None


@pytest.mark.parametrize(
    ("game", "level", "rivals", "games", "least"),
    [
        (DICE, "normal", ["odds"], 200, 0.68),
        (DICE, "normal", ["easy"], 200, 0.68),
        (DICE, "easy", ["random"], 100, 0.95),
        (MARKET, "normal", ["easy"] * 3, 480, 0.33),
        (MARKET, "easy", ["random"] * 2, 90, 0.6),
    ],
)
def test_each_scripted_level_beats_the_one_below(game, level, rivals, games, least):
    even = 1 / (1 + len(rivals))
    assert least > even + 4 * sqrt(even * (1 - even) / games), "an equal bot could pass by luck"
    assert win_share(game, level, rivals, games) >= least


def test_an_unknown_level_is_named():
    with pytest.raises(BluffhouseError, match=r"no bot “hard”.*normal"):
        make_bot(DICE, "hard")


@pytest.mark.parametrize(
    ("moves", "answer"),
    [([], "bid 1x3"), (["0 bid 2x4"], "bid 2x5"), (["0 bid 4x1"], "challenge")],
)
def test_odds_makes_the_likeliest_raise_or_challenges(moves, answer):
    game = dice.table(["335", "255"], *moves)
    assert str(make_bot(DICE, "odds").choose(game.view(len(moves)))) == answer


def test_normal_reads_bids():
    def expected(game):
        return sum(k * p for k, p in enumerate(Rivals(game.view(1)).spread(Suit(4))))

    cups = ["12345", "11223"]
    assert expected(dice.table(cups, "0 bid 2x4")) > expected(dice.table(cups, "0 bid 2x5")) + 0.5


def test_normal_bluffs_sometimes():
    view = dice.table(["12445", "11111"]).view(0)
    faces = Counter(make_bot(DICE, "normal", seed).choose(view).face for seed in range(200))
    assert 120 < faces[4] < 190


def test_normal_uses_the_optional_moves():
    options = {"reroll": True, "calza": True, "penalty": "one", "dice": 2}
    games = (played(Match(DICE, 3, options, seed), "normal", seed) for seed in range(60))
    made = Counter(type(step.move).__name__ for match in games for step in match.steps)
    assert made[Bid.__name__] > made[Reveal.__name__] > made["Calza"] > 0


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_weather_is_mixed(level):
    match = Match(MARKET, 4, seed=2)
    views = (m.view(m.to_move[0]) for m in positions(match, "normal") if m.to_move)
    later = (view for view in views if view.phase == "weather" and view.round > 1)
    assert any(
        len({make_bot(MARKET, level, n).choose(view) for n in range(6)}) == 2 for view in later
    )


def test_the_market_expert_takes_a_sale_that_wins():
    for seed in range(100):
        for match in positions(Match(MARKET, 4, {"rounds": 1}, seed), "normal", seed):
            view = match.view(match.to_move[0]) if match.to_move else None
            if view and view.phase == "sell":
                values = move_values(view)
                if sorted(values.values())[-2:] == [0, 1]:
                    assert values[make_bot(MARKET, "expert", seed).choose(view)] == 1
                    return
    pytest.fail("no sale decided a game")
