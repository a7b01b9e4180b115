"""The shipped expert: short checks of what benchmarks/experts.py measures at length."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import bluffhouse.games
from bluffhouse import Match, make_bot
from bluffhouse.bots.driver import next_move
from bluffhouse.games.dice.bots import solved
from bluffhouse.games.dice.bots.expert import move_values
from bluffhouse.games.liars_dice import Bid, Reveal
from bluffhouse.games.liars_dice.moves import CALZA, CHALLENGE
from tests.games.dice.tables import positions

EVERYTHING = {"reroll": True, "calza": True, "exact": "transfer", "opener": "loser"}


def view_after(steps, seat, players=2, **options):
    record = {"format": 1, "game": "liars-dice", "players": list("abcdef"[:players])}
    return Match.from_record({**record, "options": options, "steps": steps}).view(seat)


def play(opponent, players, options, games):
    """The expert's share of wins, and the kinds of move that it made."""
    wins, kinds = 0, set()
    for seed in range(games):
        match, rng = Match("liars-dice", players, options, seed=seed), Random(seed)
        levels = ["expert", *[opponent] * (players - 1)]
        bots = {s: make_bot("liars-dice", level, 6 * seed + s) for s, level in enumerate(levels)}
        while not match.finished:
            match.play(*next_move(match, bots, rng))
        wins += match.winner == 0
        kinds |= {str(step.move).split()[0] for step in match.steps if step.seat == 0}
    return wins / games, kinds


@pytest.mark.parametrize(
    ("opponent", "players", "games", "share"),
    [("odds", 2, 300, 0.6), ("normal", 2, 600, 0.53), ("normal", 4, 200, 0.28)],
)
def test_it_beats_the_scripted_bots(opponent, players, games, share):
    assert play(opponent, players, {}, games)[0] > share


def test_it_wins_with_the_extra_moves():
    share, kinds = play("normal", 3, {"reroll": True, "calza": True}, 150)
    assert kinds == {"bid", "challenge", "reveal", "calza"}
    assert share > 0.38


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("options", [{}, EVERYTHING, {"dice": 1, "calza": True, "penalty": "one"}])
def test_it_offers_only_legal_moves_however_the_others_play(players, options):
    bot = make_bot("liars-dice", "expert", seed=0)
    for match in positions(players, options, games=2):
        for seat in (None, *range(players)):
            view = match.view(seat)
            if not view.legal:
                assert bot.choose(view) is None
                continue
            chances = bot.strategy(view)
            assert sum(chances.values()) == pytest.approx(1, abs=1e-3)
            assert set(chances) <= {*view.legal, *([] if seat in view.to_move else [None])}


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
    assert move_values(view) == solved.win_chances(view)


def test_it_challenges_the_impossible_and_never_the_certain():
    bot, deal = make_bot("liars-dice", "expert"), ["start 0", "roll 0 11234", "roll 1 2555*"]
    impossible, certain = (view_after([*deal, f"0 bid {bid}"], 1) for bid in ("8x1", "3x5"))
    assert bot.strategy(impossible) == {CHALLENGE: 1}
    assert CHALLENGE not in bot.strategy(certain)
    assert move_values(impossible)[CHALLENGE] > 0.8
    values = move_values(certain)
    assert values[Bid(4, 5)] > values[CHALLENGE] + 0.1
    assert values[Bid(10, 1)] < 0.01  # it would cost every die


@pytest.mark.parametrize(("players", "options"), [(2, {}), (3, {**EVERYTHING, "dice": 3}), (6, {})])
def test_every_legal_move_has_a_value(players, options):
    for match in positions(players, options, games=1):
        for view in map(match.view, range(players)):
            values = move_values(view)
            declining = [None] if view.seat in view.may_interrupt else []
            assert set(values) == {*view.legal, *declining}
            assert all(0 <= value <= 1 for value in values.values())


def test_a_hopeless_calza_is_worth_less_than_declining():
    deal = ["start 0", "roll 0 11234", "roll 1 12345", "roll 2 5555*", "0 bid 2x5"]
    values = move_values(view_after(deal, 2, players=3, calza=True))
    assert values[CALZA] < values[None] - 0.1


def test_a_reveal_keeps_its_value_whatever_else_is_valued():
    view = view_after(["start 0", "roll 0 11234", "roll 1 1235*", "0 bid 4x4"], 1, reroll=True)
    good, bad = Reveal((5, 6)), Reveal((1, 2, 3))
    values = move_values(view, seed=3, effort=2)
    assert values[good] > values[bad]
    assert move_values(view, seed=3, effort=2, moves=[good]) == {good: values[good]}


def test_it_ships_small_and_needs_no_compiler():
    files = Path(bluffhouse.games.__file__).parent.rglob("*.npz")
    assert 0 < sum(file.stat().st_size for file in files) <= 15_000_000
    script = (
        "import sys; sys.modules['numba'] = None; import bluffhouse as b;"
        "m = b.Match('liars-dice', 3); s = m.to_move[0];"
        "m.play(s, b.make_bot('liars-dice', 'expert').choose(m.view(s)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
