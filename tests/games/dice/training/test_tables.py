"""A few steps of the training that makes the expert. The whole of it stays out of the tests."""

import pickle
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from bluffhouse.core.messages import History
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.bot import table_networks
from bluffhouse.games.dice.bots.expert.situation import situation
from bluffhouse.games.dice.bots.expert.weights import Scope, read_weights, shipped_folder
from bluffhouse.games.dice.engine import steps as engine
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.engine.view import view
from bluffhouse.games.dice.rules.moves import FACES
from bluffhouse.games.dice.training import command, table_kernels
from bluffhouse.games.dice.training import tables as training_tables
from bluffhouse.games.dice.training.duel_learner import DuelLearner
from bluffhouse.games.dice.training.house_rules import house_rules
from bluffhouse.games.dice.training.table_learner import TableHyperparameters, TableLearner
from bluffhouse.games.dice.training.tables import Tables
from tests.games.dice.editions import every_dice_game

pytestmark = pytest.mark.training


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


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "RULE_SETS", 2)
    monkeypatch.setattr(command, "duel_rule_sets", lambda game, _: [rule_set(game.name)])
    monkeypatch.setattr(command, "CHECKPOINT_STEPS", 1)
    monkeypatch.setattr(command, "FURTHER", TableHyperparameters(tables=32))
    rules = type(rule_set("liars-dice"))

    def run(name, seed):
        folder = tmp_path / name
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
    [
        ["--steps", "0"],
        ["--rate", "0"],
        ["--game", "wind-cloud-sun"],
        ["--start", __file__],
        ["--start", "x"],
    ],
)
def test_bad_arguments_are_refused(words, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        command.main("liars-dice", [str(tmp_path), *words])


def test_a_checkpoint_that_cannot_be_used_is_named_and_kept(tmp_path):
    checkpoint = tmp_path / "dudo-table-0.checkpoint"
    ahead = pickle.dumps(SimpleNamespace(steps=100))
    for content, said in (ahead, "past --steps"), (ahead[:9], "damaged"):
        checkpoint.write_bytes(content)
        with pytest.raises(SystemExit, match=said):
            command.main("dudo", [str(tmp_path), "--only", "table", "--steps", "20"])
        assert [*tmp_path.iterdir()] == [checkpoint]
