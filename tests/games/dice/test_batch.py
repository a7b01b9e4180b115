"""The batch simulator, held to the engine step by step."""

from itertools import product

import numpy as np
import pytest

from bluffhouse import BluffhouseError, IllegalMove
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.liars_dice import encoding as e
from bluffhouse.games.liars_dice.encoding import ENCODING
from bluffhouse.games.liars_dice.moves import FACES, Roll, Start
from bluffhouse.solver.batch import Batch

CHOICES = {
    "penalty": ("difference", "one"),
    "exact": ("others", "transfer", "challenger"),
    "reroll": (False, True),
    "calza": (False, True),
    "opener": ("challenger", "winner", "loser"),
    "cap": (False, True),
}
EVERY_RULE = [dict(zip(CHOICES, values, strict=True)) for values in product(*CHOICES.values())]


class Shadow:
    """The engine, playing the same actions as the one game of a batch, with the same dice."""

    def __init__(self, players, options, seed):
        self.batch = Batch(1, players, options, seed)
        self.game = self.batch._games[0]
        self.engine = Playthrough("liars-dice", players, options)
        self.engine.apply_outcome(Start(int(self.batch.seats[0])))
        self.pending, self.declined = [], []
        self.copy_dice()

    def copy_dice(self):
        while self.engine.state.to_roll:
            seat = self.engine.state.to_roll[0]
            dice = np.repeat(FACES, self.game["cups"][seat])
            self.engine.apply_outcome(Roll(seat, tuple(dice.tolist())))

    def view(self):
        engine = self.engine
        (turn,) = engine.to_move
        callers = [seat for seat in engine.may_interrupt if seat not in self.declined]
        return engine.view(min(callers, key=lambda s: (s - turn) % engine.players, default=turn))

    def step(self, choose):
        view, batch = self.view(), self.batch
        legal = ENCODING.legal(view, self.pending)
        assert batch.seats[0] == view.seat
        assert np.flatnonzero(batch.masks[0]).tolist() == legal
        assert batch.observations[0].tolist() == ENCODING.observe(view, self.pending).tolist()
        self.pending.append(choose(legal))
        batch.step(self.pending[-1:])
        if ENCODING.complete(view, self.pending):
            move, self.pending = ENCODING.move(view, self.pending), []
            if move is None:
                self.declined.append(view.seat)
            else:
                self.declined = []
                self.engine.apply_move(view.seat, move)
                self.copy_dice()
        assert batch.winners[0] == (self.engine.winner if self.engine.finished else -1)


def chooser(seed):
    """Mostly small raises, so that bids turn out too low, exact and too high alike."""
    rng = np.random.default_rng(seed)

    def choose(legal):
        if e.DECLINE in legal:
            return e.CALZA if rng.random() < 0.15 else e.DECLINE
        if legal[0] == e.CHALLENGE and rng.random() < 0.25:
            return e.CHALLENGE
        near = legal if rng.random() < 0.1 else legal[:14]
        return near[rng.integers(len(near))]

    return choose


@pytest.mark.parametrize("players", range(2, 7))
def test_every_rule_plays_as_in_the_engine(players):
    for seed, rules in enumerate(EVERY_RULE):
        shadow = Shadow(players, {**rules, "dice": 1 + (seed + players) % 5}, seed)
        choose = chooser(seed)
        while not shadow.engine.finished:
            shadow.step(choose)


@pytest.mark.parametrize(("players", "cap", "gain"), [(6, False, 0), (5, False, 1), (5, True, 0)])
def test_an_exact_calza_gains_a_die_unless_the_box_or_the_cap_forbids(players, cap, gain):
    shadow = Shadow(players, {"calza": True, "cap": cap}, seed=1)
    found = int(shadow.game["cups"][:, [0, e.STARS]].sum())
    shadow.step(lambda legal: e.FIRST_BID + 6 * (found - 1))
    shadow.step(lambda legal: e.CALZA)
    shadow.step(min)
    assert sum(shadow.engine.scores) == 5 * players + gain


def test_dice_and_openers_are_fair():
    batch = Batch(30_000, players=3, seed=2)
    faces = batch.observations[:, e.CUP : e.PICKED].mean(axis=0) / 5
    assert faces == pytest.approx([1 / 6] * 6, abs=0.004)
    assert np.bincount(batch.seats) / 30_000 == pytest.approx([1 / 3] * 3, abs=0.012)


def test_random_actions_are_legal_and_equally_likely():
    batch = Batch(24_000, options={"dice": 1}, seed=3)
    shares = np.bincount(batch.random_actions(), minlength=e.ACTIONS) / 24_000
    assert shares == pytest.approx(batch.masks[0] / 12, abs=0.008)


def test_a_game_that_ends_starts_again():
    batch = Batch(50, options={"dice": 1}, seed=4)
    batch.step(batch.random_actions())
    batch.step(np.full(50, e.CHALLENGE))
    assert set(batch.winners) == {0, 1}
    assert (batch.masks.sum(axis=1) == 12).all()


def test_a_seed_repeats_its_games():
    def play(seed):
        batch = Batch(20, 4, {"reroll": True, "calza": True}, seed)
        for _ in range(200):
            batch.step(batch.random_actions())
        return batch.observations.tobytes()

    assert play(5) == play(5) != play(6)


@pytest.mark.parametrize(
    "actions", [[10, e.CHALLENGE], [10, -1], [10, e.ACTIONS], [10], [10.0, 10.0], [[10, 10]], "ab"]
)
def test_bad_actions_change_nothing(actions):
    batch = Batch(2, seed=7)
    before = batch._games.tobytes()
    with pytest.raises(IllegalMove, match="batch"):
        batch.step(actions)
    assert batch._games.tobytes() == before


@pytest.mark.parametrize("arguments", [(0,), (2.5,), (4, 7), (4, 2, {"dice": 6}), (4, 2, {"x": 1})])
def test_a_bad_table_is_refused(arguments):
    with pytest.raises(BluffhouseError):
        Batch(*arguments)


def test_the_arrays_cannot_be_spoilt():
    with pytest.raises(ValueError, match="read-only"):
        Batch(1).masks[0, e.CHALLENGE] = True
