"""The OpenSpiel games, against OpenSpiel's own checks and algorithms."""

import pickle
import subprocess
import sys
from copy import deepcopy
from functools import partial
from itertools import islice

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import cfr, evaluate_bots, ismcts, mcts, outcome_sampling_mccfr
from open_spiel.python.bots.uniform_random import UniformRandomBot

from bluffhouse import BluffhouseError, IllegalMove, Match
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.interop.openspiel import load_game, make_bot
from tests.interop.tables import DICE, EVERY_TABLE, MARKET, SECRETIVE, at, by_name, states

ONE_DIE = "bluffhouse_liars_dice(players=2,dice=1)"


@at(EVERY_TABLE)
def test_openspiel_accepts_it(game, players, options):
    loaded = pyspiel.load_game(str(load_game(game, players, options)))
    assert loaded.new_initial_state().record() == Playthrough(game, players, options).record()
    pyspiel.random_sim_test(loaded, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("game", [DICE, MARKET])
def test_openspiel_accepts_a_game_that_is_cut_short(game):
    options = {"reroll": True, "dice": 2} if game == DICE else {}
    pyspiel.random_sim_test(load_game(game, 4, options, max_steps=5), 20, True, False)


def test_options_can_be_typed_in_a_game_string():
    deck = "a:1:2:3; 夜市:0:0:9:x;b%2Cc:1:1:1;d:2:2:2:triangle;e:3:3:3"
    text = f"bluffhouse_wind_cloud_sun(players=3,specials=tax:0;big:9,markets={deck})"
    options = pyspiel.load_game(text).new_initial_state().record()["options"]
    assert (options["rounds"], options["balance"]) == (9, True)
    assert options["specials"] == {"port": 5, "big": 9, "tax": 0, "black": 5, "free": 5}
    assert list(options["markets"]) == ["a", "夜市", "b,c", "d", "e"]
    assert options["markets"]["夜市"] == {"corn": 0, "sugar": 0, "dye": 9, "bazaar": "x"}
    assert pyspiel.load_game("bluffhouse_wind_cloud_sun").get_parameters()["rounds"] == 8


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ("players=2", "3 to 4 players"),
        ("rounds=17", "rounds"),
        ("max_steps=-1", "max_steps"),
        ("specials=tax", "name:count"),
        ("specials=taxes:1", "tax"),
        ("specials=tax:1;tax:2", "twice"),
        ("specials=tax:many", "specials.tax"),
        ("markets=a:1:2", r"name:corn:sugar:dye\[:bazaar\]"),
        ("markets=a:1:2:3", "markets"),
    ],
)
def test_bad_parameters_are_named(parameters, words):
    with pytest.raises(BluffhouseError, match=words):
        pyspiel.load_game(f"bluffhouse_wind_cloud_sun({parameters})")


@at(SECRETIVE)
def test_an_episode_is_a_record_and_survives_every_kind_of_copy(game, players, options):
    loaded = load_game(game, players, options)
    played = list(states(loaded, seed=1))
    match, end = Match.from_record(played[-1].record()), played[-1]
    assert end.returns() == [1 if n == match.winner else -1 / (players - 1) for n in range(players)]
    for state in played[:: len(played) // 3]:
        _, restored = pyspiel.deserialize_game_and_state(
            pyspiel.serialize_game_and_state(loaded, state)
        )
        for copy in (restored, pickle.loads(pickle.dumps(state)), deepcopy(state)):
            assert copy.history() == state.history()
            assert copy.information_state_string(0) == state.information_state_string(0)
            for action in end.history()[len(state.history()) :]:
                copy.apply_action(action)
            assert copy.record() == end.record()
        assert not state.is_terminal() or state is end


def test_a_new_process_can_unpickle_a_state_and_exit_cleanly():
    state = by_name(pyspiel.load_game(ONE_DIE).new_initial_state(), "start 1", "die *")
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).history())"
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True
    )
    assert run.stdout.strip() == b"[7, 5]"


def test_dice_are_dealt_one_at_a_time_and_joined_into_a_roll():
    state = by_name(load_game(DICE, 2, {"dice": 2}).new_initial_state(), "start 1", "die *")
    assert state.chance_outcomes() == [(action, 1 / 6) for action in range(6)]
    assert state.record()["steps"] == ["start 1"]
    assert by_name(state, "die 3").record()["steps"] == ["start 1", "roll 0 3*"]


def test_cards_are_dealt_from_those_that_are_left():
    specials = {"port": 3, "big": 1, "tax": 1, "black": 0, "free": 0}
    state = load_game(MARKET, 4, {"specials": specials}).new_initial_state()
    state = by_name(state, "start 2", "special big")
    chances = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    assert chances == {"special port": 3 / 4, "special tax": 1 / 4}
    state = by_name(state, *["special port"] * 3, "special tax", "market flat")
    assert state.record()["steps"][1:] == ["deck big port port port tax", "market 2 flat"]
    assert [p for _, p in state.chance_outcomes()] == [1 / 8] * 8


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = by_name(pyspiel.load_game(ONE_DIE).new_initial_state(), "start 0", "die 1", "die 2")
    with pytest.raises(IllegalMove, match="Action 0 is not legal"):
        state.apply_action(0)
    assert (state.history(), state.current_player()) == ([6, 0, 1], 0)


def test_at_the_step_limit_those_still_in_share_what_the_others_lost():
    state = load_game(DICE, 3, {"dice": 1}, max_steps=2).new_initial_state()
    state = by_name(state, "start 0", "die 1", "die 2", "die 3", "bid 3x*", "challenge")
    assert state.is_terminal()
    assert state.returns() == [-0.5, 0.25, 0.25]


@at(SECRETIVE)
def test_an_information_state_forgets_nothing(game, players, options):
    recalled = [""] * players
    for state in states(load_game(game, players, options), seed=2):
        for seat in range(players):
            now = state.information_state_string(seat)
            # The picks of a reveal are the one thing to be rewritten, as that reveal.
            assert now.startswith(recalled[seat].split("\npick")[0])
            recalled[seat] = now
        if (seat := state.current_player()) >= 0 and len(state.history()) % 5 == 0:
            actions = state.legal_actions()[:12]
            after = {state.child(action).information_state_string(seat) for action in actions}
            assert len(after - {recalled[seat]}) == len(actions)


def test_the_farmer_sees_and_remembers_the_order_of_the_top_cards():
    def farmer_after(*top):
        specials = {"port": 1, "big": 1, "tax": 1, "black": 0, "free": 0}
        state = load_game(MARKET, 4, {"specials": specials}).new_initial_state()
        state = by_name(state, "start 0", *[f"special {card}" for card in top])
        while state.is_chance_node():
            state = state.child(state.legal_actions()[0])
        return [state, by_name(state, "stash tax big port")]

    pairs = zip(farmer_after("port", "big", "tax"), farmer_after("big", "port", "tax"), strict=True)
    for one, other in pairs:
        assert one.information_state_string(0) != other.information_state_string(0)
        assert one.information_state_string(1) == other.information_state_string(1)


def test_a_public_observer_sees_no_cup():
    game = pyspiel.load_game(ONE_DIE)
    pair = [by_name(game.new_initial_state(), "start 0", die, die) for die in ("die 1", "die 2")]
    for perfect_recall in (False, True):
        kind = pyspiel.IIGObservationType(
            perfect_recall=perfect_recall, private_info=pyspiel.PrivateInfoType.NONE
        )
        observer = observation.make_observation(game, kind)
        assert observer.string_from(pair[0], 0) == observer.string_from(pair[1], 0)
    assert pair[0].observation_string(0) == "seat 0\nround 1\nseat 0: 1, to move\nseat 1: ?"


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        (DICE, 3, {"dice": 2, "reroll": True, "calza": True}),
        (MARKET, 3, {"rounds": 3, "hidden_markets": True}),
    ],
)
def test_ismcts_plays_a_whole_game(game, players, options):
    loaded, rng = load_game(game, players, options), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = ismcts.ISMCTSBot(loaded, evaluator, uct_c=1.4, max_simulations=4, random_state=rng)
    state = loaded.new_initial_state()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
    assert Match.from_record(state.record()).finished


def test_cfr_learns_to_challenge_an_impossible_bid():
    # The whole one-die tree is left to benchmarks/interop.py. Two actions deep, it is small.
    game = pyspiel.load_game(ONE_DIE.replace(")", ",max_steps=2)"))
    solver = cfr.CFRPlusSolver(game)
    for _ in range(2):
        solver.evaluate_and_update_policy()
    state = by_name(game.new_initial_state(), "start 0", "die 1", "die 2", "bid 2x3")
    assert solver.current_policy().action_probabilities(state)[0] == 1


def test_sampling_cfr_runs_on_the_whole_one_die_game():
    game = pyspiel.load_game(ONE_DIE)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    for _ in range(100):
        solver.iteration()
    state = by_name(game.new_initial_state(), "start 0", "die 1", "die 2")
    assert len(set(solver.average_policy().action_probabilities(state).values())) > 1


def test_the_rl_environment_steps_through_it():
    table = rl_environment.Environment(load_game(MARKET, 3, {"rounds": 1}))
    step = table.reset()
    while not step.last():
        step = table.step([step.observations["legal_actions"][step.current_player()][0]])
    assert sorted(step.rewards) == [-0.5, -0.5, 1]


@pytest.mark.parametrize(
    ("game", "options"), [(DICE, {"reroll": True, "calza": True}), (MARKET, {})]
)
def test_our_bots_play_there_and_beat_openspiel_s_random_bot(game, options):
    loaded, rng = load_game(game, 3, options), np.random.RandomState(0)
    bots = [make_bot(loaded, "normal", 0), make_bot(loaded, "random", 0), UniformRandomBot(2, rng)]
    play = partial(evaluate_bots.evaluate_bots, bots=bots, rng=rng)
    assert sum(play(loaded.new_initial_state())[0] == 1 for _ in range(10)) >= 8


def test_a_bot_s_illegal_move_is_named():
    class Challenger:
        def choose(self, view):
            return "challenge"

    game = pyspiel.load_game(ONE_DIE)
    *_, opening = islice(states(game, seed=0), 4)
    with pytest.raises(IllegalMove):
        make_bot(game, Challenger()).step(opening)
