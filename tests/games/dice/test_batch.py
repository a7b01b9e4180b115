"""The batch simulator, held to the engine step by step."""

from random import Random

import numpy as np
import pytest

from bluffhouse import BluffhouseError, IllegalMove
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.encoding import dice_encoding
from bluffhouse.games.dice.rules.moves import FACES, Start
from bluffhouse.games.dice.training.house_rules import option_values
from bluffhouse.solver.batch import Batch
from tests.games.dice.editions import every_dice_game

AT = dice_encoding("liars-dice").layout
CHALLENGE, CALZA = 0, 1
TABLES = 30  # for each game


class Shadow:
    """The engine, playing the same actions as the one game of a batch, with the same dice."""

    def __init__(self, game, players, options, seed):
        self.batch = Batch(1, players, options, seed, game=game)
        self.game, self.encoding = self.batch._games[0], dice_encoding(game)
        self.engine = Playthrough(game, players, options)
        self.engine.apply_outcome(Start(int(self.batch.seats[0])))
        self.pending, self.declined, self.made = [], [], set()
        self.copy_dice()

    def copy_dice(self):
        while (state := self.engine.state).to_roll:
            seat = state.to_roll[0]
            dice = tuple(np.repeat(FACES, self.game["cups"][seat]).tolist())
            assert state.options.stands(dice)
            self.engine.apply_outcome(state.options.ROLL(seat, dice))

    def view(self):
        engine = self.engine
        (turn,) = engine.to_move
        callers = [seat for seat in engine.may_interrupt if seat not in self.declined]
        return engine.view(min(callers, key=lambda s: (s - turn) % engine.players, default=turn))

    def step(self, choose):
        view, batch, encoding = self.view(), self.batch, self.encoding
        legal = encoding.legal(view, self.pending)
        assert batch.seats[0] == view.seat
        assert np.flatnonzero(batch.masks[0]).tolist() == legal
        assert batch.observations[0].tobytes() == encoding.observe(view, self.pending).tobytes()
        self.pending.append(choose(legal))
        self.made |= {encoding.name(self.pending[-1]).split()[0], f"mode {view.mode}"}
        batch.step(self.pending[-1:])
        if encoding.complete(view, self.pending):
            move, self.pending = encoding.move(view, self.pending), []
            if move is None:
                self.declined.append(view.seat)
            else:
                self.declined = []
                self.engine.apply_move(view.seat, move)
                self.copy_dice()
        assert batch.winners[0] == (self.engine.winner if self.engine.finished else -1)


def chooser(at, rng):
    """Mostly small raises, so that bids turn out too low, exact and too high alike."""

    def choose(legal):
        calls = [action for action in legal if action < at.decline]
        if calls and rng.random() < (0.15 if at.decline in legal else 0.25):
            return rng.choice(calls)
        if at.decline in legal:
            return at.decline
        return rng.choice(legal if rng.random() < 0.1 else legal[:14])

    return choose


def some_tables(game, rng):
    """Random tables, among which every value of every option, and every size, comes up."""
    rules = load_game(game).rule_set
    choices = {"players": list(rules.PLAYERS), **option_values(rules)}
    columns = [rng.sample((values * TABLES)[:TABLES], TABLES) for values in choices.values()]
    for index, row in enumerate(zip(*columns, strict=True)):
        options = dict(zip(choices, row, strict=True))
        players = options.pop("players")
        if "hands" in rules.__struct_fields__ and index % 3 == 0:
            options["hands"] = [rng.randint(1, options["dice"]) for _ in range(players)]
        yield players, options


@every_dice_game
def test_every_option_and_size_plays_as_in_the_engine(game):
    rng, at, made = Random(0), dice_encoding(game).layout, set()
    for seed, (players, options) in enumerate([*some_tables(game, rng)] * 3):
        shadow = Shadow(game, players, options, seed)
        while not shadow.engine.finished:
            shadow.step(chooser(at, rng))
        made |= shadow.made
    assert made >= {"bid", "decline", *map(str, load_game(game).rule_set.CALLS)}
    assert len(made & {"mode 1", "mode 2"}) == (at.mode >= 0)
    assert ("reroll" in made) == (at.reroll >= 0)


@pytest.mark.parametrize(("players", "cap", "gain"), [(6, False, 0), (5, False, 1), (5, True, 0)])
def test_an_exact_calza_gains_a_die_unless_the_box_or_the_cap_forbids(players, cap, gain):
    shadow = Shadow("liars-dice", players, {"calza": True, "cap": cap}, seed=1)
    found = int(shadow.game["cups"][:, [0, 5]].sum())
    shadow.step(lambda legal: AT.first_bid + 6 * (found - 1))
    shadow.step(lambda legal: CALZA)
    shadow.step(min)
    assert sum(shadow.engine.scores) == 5 * players + gain


@pytest.mark.parametrize("game", ["wind-cloud-sun", "chess", None])
def test_only_a_dice_game_is_taken(game):
    with pytest.raises(BluffhouseError):
        Batch(1, 4, game=game)


def test_numpy_integers_will_do():
    assert len(Batch(np.int64(3), np.int8(4), seed=np.int64(1)).seats) == 3


def test_dice_and_openers_are_fair():
    batch = Batch(30_000, players=3, seed=2)
    faces = batch.observations[:, AT.cup : AT.picked].mean(axis=0) / 5
    assert faces == pytest.approx([1 / 6] * 6, abs=0.004)
    assert np.bincount(batch.seats) / 30_000 == pytest.approx([1 / 3] * 3, abs=0.012)


def test_random_actions_are_legal_and_equally_likely():
    batch = Batch(24_000, options={"dice": 1}, seed=3)
    shares = np.bincount(batch.random_actions(), minlength=AT.actions) / 24_000
    assert shares == pytest.approx(batch.masks[0] / 12, abs=0.008)


def test_a_game_that_ends_starts_again():
    batch = Batch(50, options={"dice": 1}, seed=4)
    batch.step(batch.random_actions())
    batch.step(np.full(50, CHALLENGE))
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
    "actions", [[10, CHALLENGE], [10, -1], [10, AT.actions], [10], [10.0, 10.0], [[10, 10]], "ab"]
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
        Batch(1).masks[0, CHALLENGE] = True
