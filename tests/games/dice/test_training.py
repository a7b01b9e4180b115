"""A few steps of the training that makes the expert. The whole of it stays out of the tests."""

import numpy as np

from bluffhouse import make_bot
from bluffhouse.games.dice.bots.expert import shipped
from bluffhouse.games.dice.bots.expert_network import ExpertNetworks
from bluffhouse.games.dice.training.command import main
from bluffhouse.games.dice.training.courses import COURSES
from bluffhouse.games.dice.training.kernels import reach_weights
from bluffhouse.games.dice.training.learner import Learner
from bluffhouse.games.dice.training.optimiser import gradients, new_network
from bluffhouse.games.dice.training.rivals import bot_rival
from bluffhouse.games.dice.training.tables import OpponentMix


def test_gradients_match_small_nudges():
    rng = np.random.default_rng(0)
    network = new_network((3, 5, 2), rng)
    network.parameters = [rng.normal(size=array.shape) for array in network.parameters]
    inputs, slope = rng.normal(size=(4, 3)), rng.normal(size=(4, 2))
    found = gradients(network, network.activations(inputs), slope)
    for array, gradient in zip(network.parameters, found, strict=True):
        nudge, before = 1e-6 * rng.normal(size=array.shape), network(inputs)
        array += nudge
        change = (slope * (network(inputs) - before)).sum()
        assert np.isclose(change, (gradient * nudge).sum(), rtol=1e-3, atol=0)


def test_a_decision_weighs_less_after_a_rival_explores_but_not_after_its_own_seat_does():
    games, seats = np.array([0, 1, 0, 0, 0]), np.array([0, 0, 1, 0, 1], np.int8)
    ratios = np.array([0.5, 0.1, 0.25, 1, 1], np.float32)
    assert reach_weights(games, seats, ratios, 2).tolist() == [1, 1, 0.5, 0.25, 0.5]


def test_a_seed_repeats_the_weights_and_a_learner_improves(tmp_path, monkeypatch):
    """One test, so that only one process compiles."""
    monkeypatch.setattr("bluffhouse.games.dice.training.learner.WARM_UP", 1)
    runs = []
    for folder, seed in zip("abc", "112", strict=True):
        (tmp_path / folder).mkdir()
        main([str(tmp_path / folder), "--steps", "2", "--seed", seed])
        runs.append([ExpertNetworks.load(tmp_path / folder / f"{name}.npz") for name in COURSES])
    for name, *brains in zip(COURSES, *runs, strict=True):
        first, again, other = (brain.policy.parameters for brain in brains)
        assert all(map(np.array_equal, first, again))
        assert not np.array_equal(first[0], other[0])
        assert [a.shape for a in first] == [a.shape for a in shipped(name).policy.parameters]

    company = OpponentMix(duels_only=True, rival=bot_rival(make_bot("liars-dice", "odds")))
    learner = Learner(COURSES["table"]._replace(company=company), 0, tables=256)
    results = [learner.step(step / 100) for step in range(100)]
    early, late = (np.concatenate(part).mean() for part in (results[:5], results[-20:]))
    assert late > early + 0.15
