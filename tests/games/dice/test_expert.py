"""The shipped experts: short checks of what benchmarks/experts.py measures at length."""

import subprocess
import sys
from collections import Counter
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

import bluffhouse.games
from bluffhouse import BluffhouseError, Match, make_bot
from bluffhouse.bots import levels
from bluffhouse.bots.driver import next_move
from bluffhouse.core.messages import History
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.bots.expert.bot import (
    ExpertBot,
    duel_network,
    table_networks,
)
from bluffhouse.games.dice.coach import puzzles
from bluffhouse.games.dice.coach.analysis import Analysis
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.duel.exploit.asking import Asker, OutOfBudget
from bluffhouse.games.dice.duel.exploit.response import Response
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.engine.unseen import moves_of
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.training.house_rules import option_values
from bluffhouse.games.liars_dice import Bid, Reveal
from bluffhouse.games.liars_dice.moves import CALZA, CHALLENGE
from tests.games.dice.editions import DICE_GAMES, decisions, round_of

every_expert = pytest.mark.parametrize("game", [g for g in DICE_GAMES if "expert" in levels(g)])


def view_after(steps, seat, players=2, **options):
    record = {"format": 1, "game": "liars-dice", "players": list("abcdef"[:players])}
    return Match.from_record({**record, "options": options, "steps": steps}).view(seat)


def games_against_normal(game, players, options=None):
    """Finished matches, with the expert in seat 0."""
    for seed in count():
        match, rng = Match(game, players, options, seed=seed), Random(seed)
        levels = ["expert", *["normal"] * (players - 1)]
        bots = {s: make_bot(game, level, 6 * seed + s) for s, level in enumerate(levels)}
        while not match.finished:
            match.play(*next_move(match, bots, rng))
        yield match


def wins_enough(matches, weak, strong):
    """Wald's sequential test. A bot that wins the `weak` share passes less than one time in 200."""
    odds = 1
    while 1 / 1000 < odds < 200:
        odds *= strong / weak if next(matches).winner == 0 else (1 - strong) / (1 - weak)
    return odds > 1


@every_expert
def test_it_beats_three_normal_bots(game):
    assert wins_enough(games_against_normal(game, 4), weak=0.25, strong=0.35)


@every_expert
def test_it_holds_its_own_in_duels(game):
    """One whose duel network reads the wrong cup wins about 25%."""
    assert wins_enough(games_against_normal(game, 2), weak=0.35, strong=0.53)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("liars-dice", {"calza": True, "exact": "challenger"}),
        ("dudo", {"palifico": False, "calza": True}),
        ("dahua", {"jump": True, "ending": "first-out"}),
    ],
)
def test_an_option_that_does_nothing_in_a_duel_leaves_its_play_alone(game, options):
    def opening(**options):
        return make_bot(game, "expert").strategy(
            round_of(game, ["22345", "13345"], **options).view(0)
        )

    assert opening(**options) == opening()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("dudo", {"raises": "strict"}),
        ("dudo", {"ones": "wild"}),
        ("liars-dice", {"penalty": "one"}),
    ],
)
def test_house_rules_leave_it_hard_to_exploit(game, options):
    rules = rule_set(game, {**options, "dice": 2})
    response = Response(Asker(rules, ExpertBot, 0))
    response.asker.most_queries = 20_000
    with suppress(OutOfBudget):
        while not response.exhaustive:
            response.improve(lambda: None)
    assert 0.5 < response.wins < 0.55


def test_it_believes_a_leap_more_if_it_expects_people():
    view = round_of("liars-dice", ["1234", "1235"], "0 bid 2x5", "1 bid 4x4").view(0)
    wary, trusting = (ExpertBot(styled=it).strategy(view)[CHALLENGE] for it in (0.001, 0.45))
    assert trusting < wary - 0.02


def move_values(view):
    return puzzles.chances(view)[0]


def test_a_reveal_is_placed_among_the_bids_whatever_the_history():
    steps = ["start 0", "roll 0 11234", "roll 1 1235*", "0 bid 2x4", "1 reveal 5*", "roll 1 455"]
    view = view_after([*steps, "1 bid 3x5"], 0, reroll=True)
    assert moves_of(view) == [(0, Bid(2, 4)), (1, Reveal((5, 6))), (1, Bid(3, 5))]
    short = replace(view, history=History([*view.history][-2:]))
    assert ExpertBot().strategy(short) == ExpertBot().strategy(view)


def test_it_challenges_a_wild_leap_rather_than_make_a_hopeless_raise():
    table = round_of("liars-dice", ["123", "245*"], "0 bid 1x*", "1 bid 2x5", "0 bid 3x*")
    assert make_bot("liars-dice", "expert").strategy(table.view(1))[CHALLENGE] > 0.8


def test_it_makes_the_extra_moves():
    matches = islice(games_against_normal("liars-dice", 3, {"reroll": True, "calza": True}), 60)
    kinds = {str(step.move).split()[0] for it in matches for step in it.steps if step.seat == 0}
    assert kinds == {"bid", "challenge", "reveal", "calza"}


@every_expert
def test_it_offers_only_legal_moves_however_the_others_play(game):
    bot = make_bot(game, "expert", seed=0)
    for view in decisions(game, 20):
        chances = bot.strategy(view)
        assert sum(chances.values()) == pytest.approx(1)
        assert set(chances) <= {*view.legal, *([] if view.seat in view.to_move else [None])}


@every_expert
def test_its_strategies_for_many_cups_are_its_strategy_for_each(game):
    bot, rng = make_bot(game, "expert"), Random(0)
    for view in [*decisions(game, 4)][::3]:
        some = rng.choices(cups(len(view.cup)), k=3)
        moves, rows = bot.strategies(view, some)
        for cup, row in zip(some, rows, strict=True):
            expected = {move: chance for move, chance in zip(moves, row, strict=True) if chance}
            assert bot.strategy(replace(view, cup=cup)) == pytest.approx(expected, abs=1e-4)


@every_expert
def test_it_chooses_as_its_strategy_says(game):
    bot, table = make_bot(game, "expert", seed=0), round_of(game, ["22345", "13345"])
    made = Counter(bot.choose(table.view(0)) for _ in range(3000))
    chances = bot.strategy(table.view(0))
    assert len(made) > 1
    assert set(made) <= set(chances)
    assert {move: made[move] / 3000 for move in chances} == pytest.approx(chances, abs=0.035)
    assert bot.strategy(table.view(1)) == {None: 1}


@every_expert
def test_the_shipped_weights_were_made_for_the_rules_as_they_are(game):
    rules = rule_set(game)
    assert table_networks(type(rules)).scope == (game, option_values(type(rules)))
    assert duel_network(type(rules)).scope == (game, option_values(type(rules)))


def test_weights_refuse_another_game_and_an_option_that_they_never_met():
    networks = table_networks(load_game("liars-dice").rule_set)
    view = round_of("liars-dice", ["22345", "13345"]).view(0)
    assert networks.consider(view).moves
    older = {name: values for name, values in networks.scope.options.items() if name != "calza"}
    for scope in networks.scope._replace(game="dahua"), networks.scope._replace(options=older):
        with pytest.raises(BluffhouseError, match="trained for other rules"):
            networks._replace(scope=scope).consider(view)


def test_a_seed_repeats_its_mixed_play():
    view = Match("liars-dice", 2, seed=1).view
    view = next(v for v in map(view, (0, 1)) if v.legal)

    def openings(seed):
        bot = make_bot("liars-dice", "expert", seed)
        return [bot.choose(view) for _ in range(30)]

    assert openings(1) == openings(1) != openings(2)


def test_it_plays_the_solved_strategy_where_there_is_one():
    view = view_after(["start 0", "roll 0 3", "roll 1 5", "0 bid 1x3"], 1, dice=1)
    assert make_bot("liars-dice", "expert").strategy(view) == solved.strategy(view)
    assert move_values(view) == pytest.approx(solved.win_chances(view), abs=0.005)


def test_it_challenges_the_impossible_and_never_the_certain():
    bot, deal = make_bot("liars-dice", "expert"), ["start 0", "roll 0 11234", "roll 1 2555*"]
    impossible, certain = (view_after([*deal, f"0 bid {bid}"], 1) for bid in ("8x1", "3x5"))
    assert bot.strategy(impossible) == {CHALLENGE: 1}
    assert CHALLENGE not in bot.strategy(certain)
    assert move_values(impossible)[CHALLENGE] > 0.8
    values = move_values(certain)
    assert values[Bid(4, 5)] > values[CHALLENGE] + 0.1
    assert values[Bid(10, 1)] < 0.01  # it would cost every die


@every_expert
def test_every_legal_move_has_a_value(game):
    for view in [*decisions(game, 8)][::4]:
        values = move_values(view)
        declining = [None] if view.seat in view.may_interrupt else []
        assert set(values) == {*view.legal, *declining}
        assert all(0 <= value <= 1 for value in values.values())


def test_a_hopeless_calza_is_worth_less_than_declining():
    deal = ["start 0", "roll 0 11234", "roll 1 12345", "roll 2 5555*", "0 bid 2x5"]
    values = move_values(view_after(deal, 2, players=3, calza=True))
    assert values[CALZA] < values[None] - 0.1


def test_a_reveal_keeps_its_value_whatever_else_is_valued():
    view = view_after(["start 0", "roll 0 11234", "roll 1 1255*", "0 bid 5x4"], 1, reroll=True)
    good, bad = Reveal((5, 5, 6)), Reveal((1, 2))
    values = move_values(view)
    assert values[good] > values[bad]
    assert Analysis(view).wins(good) == values[good]


def test_it_ships_small_and_needs_no_compiler():
    files = Path(bluffhouse.games.__file__).parent.rglob("*.npz")
    assert 0 < sum(file.stat().st_size for file in files) <= 15_000_000
    script = (
        "import sys; sys.modules['numba'] = None; import bluffhouse as b;"
        "m = b.Match('liars-dice', 3); s = m.to_move[0];"
        "m.play(s, b.make_bot('liars-dice', 'expert').choose(m.view(s)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
