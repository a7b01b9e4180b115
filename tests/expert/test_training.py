"""A few steps of the training that makes the expert. The whole of it stays out of the tests."""

import numpy as np

from bluffhouse import Match, make_bot
from bluffhouse.bots.liars_dice.expert import ExpertBot, shipped
from bluffhouse.bots.liars_dice.expert_network import Brain
from bluffhouse.solver.training.__main__ import main
from bluffhouse.solver.training.learner import Learner
from bluffhouse.solver.training.optimiser import gradients, new_network
from bluffhouse.solver.training.rivals import bot_rival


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


def test_a_seed_repeats_the_weights_and_a_learner_improves(tmp_path):
    """One test, so that only one process compiles."""
    files = [tmp_path / name for name in ("a.npz", "b.npz", "c.npz")]
    for file, seed in zip(files, "112", strict=True):
        main([str(file), "--steps", "2", "--seed", seed])
    first, again, other = (Brain.load(file).policy.parameters for file in files)
    assert all(map(np.array_equal, first, again))
    assert not np.array_equal(first[0], other[0])
    assert [array.shape for array in first] == [a.shape for a in shipped().policy.parameters]
    match = Match("liars-dice", 3, seed=1)
    view = match.view(match.to_move[0])
    assert ExpertBot(0, Brain.load(files[0])).choose(view) in view.legal

    learner = Learner(0, bot_rival(make_bot("liars-dice", "odds")), tables=256)
    results = [learner.step(step / 100) for step in range(100)]
    early, late = (np.concatenate(part).mean() for part in (results[:5], results[-20:]))
    assert late > early + 0.15
