"""A few steps of the training that makes the expert. The whole of it stays out of the tests."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from bluffhouse.core.messages import History
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.bot import duel_network, table_networks
from bluffhouse.games.dice.bots.expert.duel_network import DuelNetwork
from bluffhouse.games.dice.bots.expert.situation import situation
from bluffhouse.games.dice.bots.expert.weights import Scope, read_weights, shipped_folder
from bluffhouse.games.dice.engine import steps as engine
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.engine.view import view
from bluffhouse.games.dice.rules.moves import FACES
from bluffhouse.games.dice.training import command, table_kernels
from bluffhouse.games.dice.training import tables as training_tables
from bluffhouse.games.dice.training.duel_learner import DuelHyperparameters, DuelLearner
from bluffhouse.games.dice.training.duel_outputs import policy_gradient, policy_sums
from bluffhouse.games.dice.training.duel_rules import duel_arrays, duel_scope
from bluffhouse.games.dice.training.house_rules import house_rules
from bluffhouse.games.dice.training.optimiser import backpropagate, new_network
from bluffhouse.games.dice.training.table_learner import TableHyperparameters, TableLearner
from bluffhouse.games.dice.training.tables import Tables
from tests.games.dice.editions import every_dice_game


def test_gradients_match_small_nudges():
    rng = np.random.default_rng(0)
    network = new_network((3, 5, 2), rng)
    network.parameters = [rng.normal(size=array.shape) for array in network.parameters]
    inputs, slope = rng.normal(size=(4, 3)), rng.normal(size=(4, 2))
    found = backpropagate(network, network.activations(inputs), slope)
    for array, gradient in zip(network.parameters, found, strict=True):
        nudge, before = 1e-6 * rng.normal(size=array.shape), network(inputs)
        array += nudge
        change = (slope * (network(inputs) - before)).sum()
        assert np.isclose(change, (gradient * nudge).sum(), rtol=1e-3, atol=0)


def view_of(game, rules):
    """The engine's view for the seat that a game record asks. No other cup is copied."""
    players, seat, turn = (int(game[name]) for name in ("players", "asked", "turn"))
    scores = tuple(game["scores"][:players].tolist())
    cups, shown = (
        tuple(tuple(np.repeat(FACES, faces).tolist()) for faces in game[name][:players])
        for name in ("cups", "open")
    )
    state = replace(
        engine.initial(players, rules),
        scores=scores,
        bidding=rules.bidding(scores, int(game["mode"]), turn),
        cups=cups,
        shown=shown,
        bids=tuple(
            (bidder, rules.every_bid()[bid])
            for bid, bidder in game["bids"][: game["made"]].tolist()
        ),
        must_raise=bool(game["must_raise"]),
        stake=int(game["stake"]),
        on_turn=turn,
        to_move=(turn,),
        may_interrupt=(seat,) * (seat != turn),
    )
    return view(state, seat, History())


@every_dice_game
def test_training_sees_just_what_the_bot_sees(game):
    rng, everyone = np.random.default_rng(0), np.arange(24)
    rule_sets = house_rules(load_game(game), 10, rng)
    tables = Tables(len(everyone), rule_sets, rng)
    for _ in range(80):
        features, actions, _ = tables.describe(everyone)
        for record, kind, *compiled in zip(
            tables.games, tables.kinds, features, actions, strict=True
        ):
            (rules, seen), plain = (
                situation(view_of(record, rule_sets[kind])),
                [*map(np.zeros_like, compiled)],
            )
            f.describe(rules, seen, plain[0])
            f.list_choices(seen, plain[1])
            assert np.allclose(plain[0], compiled[0], atol=1e-5)
            assert plain[1].tolist() == compiled[1].tolist()
        chosen = [rng.choice(row[row >= 0]) for row in actions]
        table_kernels.play_actions(tables.arrays, everyone, np.array(chosen, np.int64))
        tables.restart(np.flatnonzero(tables.games["winner"] >= 0))


def test_a_table_learner_improves_in_duels_with_scripted_opponents(monkeypatch):
    """Each share is of over 1,000 games, so the gap's standard error is under 0.025."""
    monkeypatch.setattr(training_tables, "TABLE_SIZES", Counter({2: 1}))
    monkeypatch.setattr(training_tables, "SCRIPTED_DUELS", 1)
    tables = Tables(256, [rule_set("dudo", {"dice": 1})], np.random.default_rng(0))
    learner = TableLearner(tables, Scope("dudo", {}), TableHyperparameters())
    results = [learner.step(step / 40) for step in range(40)]
    early, late = (np.concatenate(part).mean() for part in (results[:4], results[-10:]))
    assert late > early + 0.1


def test_a_duel_learner_finds_a_published_value():
    """With one die each and nothing wild, the opener's value is -1/9."""
    rules = rule_set("dudo", {"dice": 1, "ones": "plain"})
    learner = DuelLearner(rules, DuelHyperparameters(rounds=30, hidden=(48, 48)), 0)
    for step in range(400):
        learner.step(step / 400)
    assert learner.values[1, 1] == pytest.approx(-1 / 9, abs=0.03)


def untrained(game):
    """A duel learner whose outputs are random, and the states that it samples with full cups."""
    learner = DuelLearner(rule_set(game), DuelHyperparameters(hidden=(16,)), 0)
    weights = learner.network.parameters[-2]
    weights[:] = learner.rng.normal(0, 0.15, weights.shape)
    learner.average = learner.network
    sizes, payoffs = learner.sizes[-1:], learner.payoffs()[0][-1:]
    return learner, learner._sample(sizes, np.array([30], np.float32), payoffs)[0]


@every_dice_game
def test_a_saved_duel_network_plays_as_it_did_in_training(game, tmp_path):
    learner, levels = untrained(game)
    learner.result().save(tmp_path / "duel.npz")
    network, lines = DuelNetwork.load(tmp_path / "duel.npz"), [()]
    for before, after in pairwise(levels[:4]):
        made = zip(*np.nonzero(before.children >= 0), strict=True)
        lines = [(*lines[state], int(before.menus[state, choice])) for state, choice in made]
        for line, trained in zip(lines, after.ranges[:, :2, :252], strict=True):
            assert np.allclose(network.decision((5, 5), line).ranges, trained, 0.05, 1e-5)
    assert len(lines) > 3 and len(lines[0]) == 3


def test_the_duel_policys_gradient_matches_its_sums():
    learner, (_, replies, *_) = untrained("dudo")
    layout, menu, weights = learner.layout, replies.menus[0], replies.outputs[0]
    slopes = learner.rng.normal(size=(len(menu), 256)).astype(np.float32)
    sums, gradient = np.zeros_like(slopes), np.zeros_like(weights)
    policy_sums(layout, weights, 5, menu, sums)
    policy_gradient(layout, slopes.copy(), 5, menu, gradient)
    assert gradient @ weights == pytest.approx((slopes * sums).sum(), rel=1e-3)  # it is linear


@pytest.mark.parametrize(
    ("game", "alike", "unlike"),
    [
        ("liars-dice", {"calza": True, "exact": "challenger", "dice": 3}, {"opener": "loser"}),
        ("dudo", {"palifico": False, "hands": [1, 4]}, {"raises": "strict"}),
        ("dahua", {"lives": 6, "jump": True}, {"straight": "zero"}),
    ],
)
def test_a_duel_network_is_for_the_options_that_leave_its_round_alone(game, alike, unlike):
    scope = duel_scope(rule_set(game))
    assert scope.covers(rule_set(game, alike))
    assert not scope.covers(rule_set(game, unlike))


@every_dice_game
def test_training_offers_the_choices_that_the_shipped_network_has(game):
    rules = rule_set(game)
    shipped = duel_network(type(rules)).arrays
    assert all(map(np.array_equal, duel_arrays(rules, np.argwhere(shipped.trained)), shipped))


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "RULE_SETS", 2)
    monkeypatch.setattr(command, "CHECKPOINT_STEPS", 1)
    monkeypatch.setattr(command, "FURTHER", TableHyperparameters(tables=32))
    rules = type(rule_set("liars-dice"))

    def run(name, seed):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        start = ["--start", str(shipped_folder(rules) / "table.npz")]
        command.main("dahua", [str(folder), "--steps", "2", "--seed", str(seed), *start])
        assert sorted(file.name for file in folder.iterdir()) == ["duel.npz", "table.npz"]
        return [read_weights(folder / f"{name}.npz")[1]["policy0"] for name in command.NETWORKS]

    def stop_after_one(step):
        def stopping(learner, progress):
            if progress:
                raise KeyboardInterrupt
            return step(learner, progress)

        return stopping

    for learner in TableLearner, DuelLearner:
        with monkeypatch.context() as patch, pytest.raises(SystemExit, match="130"):
            patch.setattr(learner, "step", stop_after_one(learner.step))
            run("stopped", 1)
    resumed, whole, other = run("stopped", 1), run("whole", 1), run("other", 2)
    assert all(map(np.array_equal, resumed, whole))
    assert not any(map(np.array_equal, whole, other))
    inherited = table_networks(rules).policy.parameters[0]
    assert np.allclose(whole[0][: len(inherited)], inherited, atol=0.05)


@pytest.mark.parametrize(
    "words",
    [["--steps", "0"], ["--game", "wind-cloud-sun"], ["--start", __file__], ["--start", "x"]],
)
def test_bad_arguments_are_refused(words, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        command.main("liars-dice", [str(tmp_path), *words])
