"""The strategies that ship, through the expert's own lookup."""

import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import asdict

from bluffhouse import Match, make_bot
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.duel.rounds import duel_of
from bluffhouse.games.dice.duel.solver import build_tables
from bluffhouse.games.dice.duel.solver.tree import Tree
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.rules.arrays import chances_true
from bluffhouse.games.dice.rules.moves import CHALLENGE
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.liars_dice import Bid, Challenge
from tests.games.dice.editions import round_of
from tests.games.dice.referee import whole_game

FILE = solved.table_file("liars-dice")


def match_at(steps, players=2, **options):
    names = [f"P{seat}" for seat in range(players)]
    record = {"format": 1, "game": "liars-dice", "players": names, "options": options}
    return Match.from_record(record | {"steps": steps}, seed=1)


def test_nobody_gains_more_than_0_002_on_the_expert_with_two_or_three_dice():
    best = whole_game("liars-dice", {}, make_bot("liars-dice", "expert").strategy)
    for position in (1, 1), (2, 1), (1, 2):
        assert 0 <= (best(position, True) + best(position, False)) / 2 <= 0.002
        value = solved.position_value(rule_set("liars-dice"), position)
        assert -best(position, False) - 1e-4 <= value <= best(position, True) + 1e-4


def test_the_expert_draws_its_moves_from_the_solved_strategy():
    view = match_at(["start 0", "roll 0 1", "roll 1 4"], dice=1).view(0)
    expert = make_bot("liars-dice", "expert", seed=1)
    made = Counter(expert.choose(view) for _ in range(2000))
    chances = solved.strategy(view)
    assert len(chances) > 2
    assert {move: made[move] / 2000 for move in chances} == pytest.approx(chances, abs=0.04)


def test_the_last_two_players_of_a_larger_table_are_covered():
    steps = ["start 2", "roll 0 2", "roll 1 2", "roll 2 2", "2 bid 1x2", "0 challenge"]
    three = match_at([*steps, "roll 1 5", "roll 2 3", "1 bid 1x5"], players=3, dice=1, calza=True)
    two = match_at(["start 0", "roll 0 5", "roll 1 3", "0 bid 1x5"], dice=1)
    assert solved.strategy(three.view(2)) == solved.strategy(two.view(1)) is not None
    assert solved.strategy(three.view(1)) is None


@pytest.mark.parametrize("cups", [["125", "3*"], ["125", "33*"]])
def test_five_and_six_dice_are_covered_on_default_rules_only(cups):
    def opening(**options):
        return solved.strategy(round_of("liars-dice", cups, **options).view(0))

    assert sum(opening().values()) == pytest.approx(1)
    assert opening(opener="loser") is opening(reroll=True) is None


@pytest.mark.parametrize("game", ["liars-dice", "dudo"])
def test_merged_openings_are_answered_alike(game):
    low, high = (round_of(game, ["125", "334"], f"0 bid 1x{face}").view(1) for face in (2, 5))
    assert solved.strategy(low) == solved.strategy(high)
    assert {*solved.strategy(low)} <= {*low.legal} & {*high.legal}


@pytest.mark.parametrize(
    ("game", "options"), [("liars-dice", {}), ("liars-dice", {"penalty": "one"}), ("dudo", {})]
)
@pytest.mark.parametrize("sizes", [(1, 4), (1, 5), (2, 4), (2, 5)])
def test_no_cup_challenges_an_opening_that_it_proves(game, options, sizes):
    dealt, expert = ["2" * size for size in sizes], make_bot(game, "expert")
    for bid in round_of(game, dealt, **options).view(0).legal:
        view = round_of(game, dealt, f"0 {bid}", **options).view(1)
        moves, chances = expert.strategies(view, cups(sizes[1]))
        proved = chances_true(view.options, sizes[::-1], view.mode, bid) > 1 - 1e-9
        assert not chances[proved, moves.index(CHALLENGE)].any(), bid


@pytest.mark.parametrize("game", ["liars-dice", "dudo"])
@pytest.mark.parametrize("dice", [3, 4, 5])
def test_an_opening_by_a_last_die_is_challenged_by_every_cup_that_refutes_it(game, dice):
    dealt, expert = ["2", "2" * dice], make_bot(game, "expert")
    for bid in round_of(game, dealt).view(0).legal:
        view = round_of(game, dealt, f"0 {bid}").view(1)
        moves, chances = expert.strategies(view, cups(dice))
        refutes = chances_true(view.options, (dice, 1), view.mode, bid) == 0
        assert chances[refutes, moves.index(CHALLENGE)].min(initial=1) == 1, bid


def test_a_build_drops_the_challenges_of_a_cup_that_proves_the_bid():
    duel = duel_of(rule_set("liars-dice"), (1, 1))
    tree = Tree(duel, 1e-2, None, 0, 0)  # as yet unsolved
    packed = build_tables.pack(tree, 0)
    starts = np.append(0, packed["lengths"].cumsum(dtype=np.int64))
    rows = (packed[part] for part in ("cups", "moves", "shares"))
    table = solved.Table(duel, packed["steps"].cumsum(), starts, *rows)
    challenges = table.plan(duel.round.turns_after([Bid(1, 3)]))[0]
    assert [cup for cup, it in zip(cups(1), challenges, strict=True) if not it] == [(3,), (6,)]


@pytest.mark.parametrize(("game", "most"), [("liars-dice", 4), ("dudo", 5)])
def test_every_task_has_its_tables(game, most):
    for rules, qualities in build_tables.tasks(game, most):
        for mine, theirs in ((n, dice - n) for dice in qualities for n in range(1, dice)):
            assert (solved.position_value(rules, (mine, theirs)) > 0.2) == (mine > theirs)


def test_the_tables_refuse_rules_that_play_differently():
    default = rule_set("liars-dice")

    class Gentle(type(default), frozen=True):
        def payout(self, call, surplus):
            return super().payout(call, surplus or -1)

    assert solved.position_value(Gentle(**asdict(default)), (1, 1)) is None
    assert solved.position_value(rule_set("dahua", {"dice": 1}), (1, 1)) is None


def test_a_new_option_fails_loudly():
    default = rule_set("liars-dice")

    class Newer(type(default), frozen=True):
        blind: bool

    with pytest.raises(NotImplementedError, match="blind"):
        solved.position_value(Newer(**asdict(default), blind=False), (1, 1))


def test_win_chances_weigh_the_rivals_cups_by_their_bids():
    view = match_at(["start 0", "roll 0 5", "roll 1 *", "0 bid 1x5"], dice=1).view(1)
    chances = solved.win_chances(view)
    assert set(chances) == set(view.legal)
    assert chances[Challenge()] == 0  # the star alone makes the bid true
    assert chances[Bid(2, 5)] > 0.45  # by the dice alone it would be one in three


def test_win_chances_are_silent_after_a_bid_that_the_strategy_does_not_make():
    view = match_at(["start 0", "roll 0 5", "roll 1 *", "0 bid 2x5"], dice=1).view(1)
    assert solved.win_chances(view) is None
    assert solved.strategy(view)


def test_win_chances_average_to_the_value_of_the_game():
    views = [match_at(["start 0", f"roll 0 {die}"], dice=1).view(0) for die in "12345*"]
    best = [max(solved.win_chances(view).values()) for view in views]
    assert 0 <= np.mean(best) - (1 - 7 / 258) / 2 < 1e-3  # a best response gains that little


def test_the_build_makes_the_tables_that_ship(tmp_path):
    rules = rule_set("liars-dice")
    build_tables.build(tmp_path / "solved.npz", [(rules, {2: build_tables.FINE[2]})])
    with np.load(tmp_path / "solved.npz") as built, np.load(FILE) as shipped:
        ((name, table),) = json.loads(built["contents"].item())["tables"].items()
        assert table["value"] == pytest.approx(solved.position_value(rules, (1, 1)), abs=1e-4)
        assert len(built[f"{name}.moves"]) == pytest.approx(len(shipped[f"{name}.moves"]), rel=0.2)


def test_the_tables_are_small_and_need_no_numba():
    assert FILE.stat().st_size <= 5_000_000
    code = "import sys, bluffhouse.games.dice.duel.solved; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
