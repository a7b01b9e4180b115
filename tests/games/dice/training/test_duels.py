"""A few steps of the training that makes the duel network."""

from itertools import pairwise

import numpy as np
import pytest
from numba import njit

from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.bots.expert.duel_features import TABLES
from bluffhouse.games.dice.bots.expert.duel_network import DuelNetwork, Setting
from bluffhouse.games.dice.bots.expert.duel_rules import CALL_SLOTS, LEVELS, WIDTH
from bluffhouse.games.dice.bots.expert.weights import Scope
from bluffhouse.games.dice.compiled.records import CHUNK
from bluffhouse.games.dice.compiled.simd import put
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.rules.rule_set import STAKES
from bluffhouse.games.dice.training.duel_learner import DuelHyperparameters, DuelLearner
from bluffhouse.games.dice.training.duel_policy import row_sum, tally_row
from bluffhouse.games.dice.training.duel_rounds import Rounds
from bluffhouse.games.dice.training.house_rules import option_values

pytestmark = pytest.mark.training


def learner_of(rules, position, **settings):
    scope = Scope(rules.GAME, option_values(load_game(rules.GAME).rule_set))
    small = DuelHyperparameters(suit_width=24, whole_width=32, layers=1, **settings)
    return DuelLearner(Rounds([rules], [position]), scope, small, 0)


def test_it_finds_a_published_value():
    """With one die each and nothing wild, the opener's value is -1/9."""
    learner = learner_of(
        rule_set("dudo", {"dice": 1, "ones": "plain"}), (1, 1), rounds=30, styled=(0.001, 0.002)
    )
    for step in range(400):
        learner.step(step / 400)
    assert learner.rounds.values[0] == pytest.approx(-1 / 9, abs=0.03)


def move_of(rules, sampled, move):
    level, moves = sampled.level, sampled.moves
    state, row = moves.parents[move], moves.rows[move]
    kind, suit = divmod(int(row) - CALL_SLOTS, len(rules.SUITS))
    if kind < 0:
        return rules.calls_at(STAKES[sampled.doubles[state]])[row]
    if kind == 0:
        return rules.bid(
            int(level.menus.lowest[state, suit] + moves.steps[move]), rules.SUITS[suit]
        )
    cup = cups(level.menus.cup_sets[state, 0])[moves.cups[move]]
    return rules.REVEAL(rules.target(0, rules.SUITS[suit]).pick(cup))


@pytest.mark.parametrize(
    ("game", "options", "special"),
    [
        ("liars-dice", {"reroll": True}, "reveal"),
        ("dudo", {"raises": "strict", "spot_on": True}, "bid 2x1"),
        ("dahua", {"doubling": True, "zhai": "off", "straight": "zero"}, "redouble"),
    ],
)
@pytest.mark.parametrize("rival_opens", [False, True])
def test_a_saved_network_plays_as_it_did_in_training(game, options, special, rival_opens, tmp_path):
    rules, position = rule_set(game, options), (4, 3)
    learner = learner_of(rules, position, styled=(0.2, 0.2))
    learner.optimiser.parameters[-2].data.normal_(0, 0.04)
    learner.average = learner.optimiser.parameters
    learner.result().save(tmp_path / "duel.npz")
    network = DuelNetwork.load(tmp_path / "duel.npz")
    opening = learner.openings(np.zeros(1, int), np.array([rival_opens]))
    levels, lines, made = learner.sample(opening, np.array([150], np.float32), 0.1), [()], set()
    for before, after in pairwise(levels[:5]):
        parents = enumerate(before.moves.parents)
        lines = [(*lines[state], move_of(rules, before, move)) for move, state in parents]
        made |= {str(line[-1]) for line in lines}
        for line, trained in zip(lines, after.level.ranges, strict=True):
            played = network.decision(Setting(rules, position, 0.2), rival_opens, line).ranges
            for ours, theirs in zip(played, trained, strict=False):
                assert np.allclose(ours, theirs[: len(ours)], 0.05, 1e-5)
    assert any(move.startswith(special) for move in made)


def test_each_choices_gradient_matches_its_sum():
    t = learner_of(rule_set("liars-dice", {"reroll": True}), (4, 3)).cup_sets
    rng, standing, cup_set = np.random.default_rng(0), 2, 4
    tables = rng.normal(size=(1, t.suits + 1, TABLES, LEVELS)).astype(np.float32)
    slopes = rng.normal(size=(CALL_SLOTS + 2 * t.suits, WIDTH)).astype(np.float32)

    @njit
    def both(t, tables, slopes, row):
        sums, gradient = np.zeros(WIDTH, np.float32), np.zeros_like(tables)
        for at in range(0, t.widths[cup_set], CHUNK):
            put(sums, (at,), row_sum(t, cup_set, standing, at, tables, 0, row))
        tally_row(t, cup_set, standing, slopes, gradient, 0, row)
        return sums, gradient

    for row, slope in enumerate(slopes):
        sums, gradient = both(t, tables, slopes, row)
        assert (gradient * tables).sum() == pytest.approx(slope @ sums, abs=1e-2)  # it is linear


def test_scripted_rivals_teach_it_to_believe_honest_bids():
    """They bluff less than an equilibrium does, so fewer of their bids deserve a challenge."""
    rules, challenges = rule_set("dudo", {"dice": 2}), []
    learner = learner_of(rules, (2, 2), rounds=60, styled=(0.001, 0.99))
    for step in range(300):
        learner.step(step / 300)
    for styled in 0.001, 0.99:
        _, chances = learner.result().strategies(Setting(rules, (2, 2), styled), (rules.BID(2, 6),))
        challenges.append(chances[0, cups(2).index((2, 3))])
    assert challenges[1] < challenges[0] - 0.1, challenges
