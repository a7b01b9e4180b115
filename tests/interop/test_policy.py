"""A policy as a bot: in a match, in the arena and at a table."""

import json
import sys
from collections import Counter
from functools import partial
from hashlib import sha256
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from bluffhouse import BluffhouseError, IllegalMove, Match
from bluffhouse.bots.driver import next_move
from bluffhouse.interop import PolicyBot
from bluffhouse.interop.pettingzoo import env
from bluffhouse.solver import exploit
from tests.interop.tables import DICE, MARKET, SECRETIVE, at
from tests.server.harness import Server, ok, play_out, run_command

BOT_FILE = """
from bluffhouse.interop import PolicyBot

class Lowest(PolicyBot):
    def __init__(self, seed=None):
        super().__init__("liars-dice", lambda observation, mask: mask.argmax())
"""


def fussy_policy(observation, mask):
    """It changes its mind at any difference in what it is shown."""
    legal = np.flatnonzero(mask)[:12]
    return legal[sha256(observation.tobytes() + mask.tobytes()).digest()[0] % len(legal)]


@at(SECRETIVE)
def test_as_a_bot_a_policy_plays_the_game_that_it_plays_as_an_agent(game, players, options):
    bots = dict.fromkeys(range(1, players), PolicyBot(game, fussy_policy))
    tables = [env(game, players, options), env(game, players, options, opponents=bots)]
    for table in tables:
        table.reset(seed=1)
        for _ in table.agent_iter():
            seen, _, terminated, _, _ = table.last()
            table.step(None if terminated else fussy_policy(*seen.values()))
    by_agents, by_bots = [table.record()["steps"] for table in tables]
    assert len(by_bots) > 5
    assert by_bots == by_agents[: len(by_bots)]


def mixed_policy(observation, mask):
    """Uneven weights on the first few legal actions, and one on an action that is not legal."""
    weights = (
        mask * (mask.cumsum() < 5) * (1 + (np.arange(len(mask)) + observation[9:15].argmax()) % 3)
    )
    weights[mask.argmin()] = 9
    return weights


def test_choose_samples_the_strategy_even_where_a_move_takes_several_actions():
    match = Match(DICE, 2, {"dice": 2, "reroll": True}, seed=3)
    match.play(match.to_move[0], "bid 1x1")
    view, bot = match.view(match.to_move[0]), PolicyBot(DICE, mixed_policy, seed=0)
    strategy, made = bot.strategy(view), Counter(bot.choose(view) for _ in range(3000))
    assert sum(strategy.values()) == pytest.approx(1) and set(strategy) <= set(view.legal)
    assert any(len(getattr(move, "dice", ())) == 2 for move in strategy)
    assert {move: count / 3000 for move, count in made.items()} == pytest.approx(strategy, abs=0.03)


@at(SECRETIVE)
def test_probabilities_play_every_game_and_a_seed_repeats_them(game, players, options):
    def steps(seed):
        match, rng = Match(game, players, options, seed=1), Random(0)
        bots = dict.fromkeys(range(players), PolicyBot(game, lambda _, mask: [*mask], seed))
        while turn := next_move(match, bots, rng):
            match.play(*turn)
        return match.record()["steps"]

    assert steps(1) == steps(1) != steps(2)


@pytest.mark.parametrize("options", [{"dice": 1}, {"hands": [2, 1], "reroll": True}])
def test_exploit_is_given_the_probabilities(options):
    def one_view_at_a_time(seed):
        bot = PolicyBot(DICE, mixed_policy, seed)
        return SimpleNamespace(choose=bot.choose, strategy=bot.strategy)

    whole, single = (
        exploit(DICE, factory, options, queries=2000)
        for factory in (partial(PolicyBot, DICE, mixed_policy), one_view_at_a_time)
    )
    assert not whole.sampled and whole.searched == pytest.approx(single.searched, abs=1e-3)


def test_an_action_among_probabilities_counts_as_certain():
    def policy(observation, mask):
        return 0 if mask[0] else mask  # it challenges every bid

    report = exploit(DICE, partial(PolicyBot, DICE, policy), {"dice": 1})
    assert report.exact and report.wins > 0.8


def test_exploit_samples_a_policy_that_gives_actions():
    bot = partial(PolicyBot, DICE, fussy_policy)
    assert exploit(DICE, bot, {"dice": 1}, queries=2000).sampled


@pytest.mark.parametrize(
    "policy",
    [
        lambda _, mask: mask[:-1],
        lambda _, mask: mask - 2.0,
        lambda _, mask: 1 - mask,
        lambda _, mask: mask * np.nan,
        lambda _, mask: np.full(len(mask), np.inf),
        lambda _, mask: (mask.argmax(), None),
    ],
)
def test_what_is_not_probabilities_is_refused(policy):
    match = Match(DICE, seed=0)
    with pytest.raises(IllegalMove, match="a probability for each of the 190 actions"):
        PolicyBot(DICE, policy).choose(match.view(match.to_move[0]))


def test_a_policy_refuses_another_game():
    with pytest.raises(BluffhouseError, match="made for liars-dice"):
        PolicyBot("liars-dice", fussy_policy).choose(Match("dudo").view(0))


def test_a_policy_that_ignores_the_mask_is_told_so():
    match = Match(MARKET, seed=0)
    with pytest.raises(IllegalMove, match="Action 0 is not legal"):
        PolicyBot(MARKET, lambda observation, mask: 0).choose(match.view(match.to_move[0]))


@pytest.fixture(scope="module")
def entrant(tmp_path_factory):
    file = tmp_path_factory.mktemp("bot") / "policy_bot.py"
    file.write_text(BOT_FILE, encoding="utf-8")
    return f"{file}:Lowest"


@pytest.fixture(scope="module")
def server(entrant, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--bot", f"lowest={entrant}") as running:
        yield running


def test_it_enters_the_arena(entrant):
    run = run_command("arena", DICE, entrant, "random", "--games", 20, "--workers", 1, "--json")
    policy, _ = json.loads(run.stdout)["bots"]
    assert policy["forfeits"] == 0
    assert policy["win_share"]["low"] > 0.5


def test_it_takes_a_seat_at_a_table(server):
    steps = play_out(server.party(DICE, 2, people=1, level="lowest"))["steps"]
    assert {step for step in steps if step.startswith("1 ")} <= {"1 bid 1x1", "1 challenge"}
    assert any(step.startswith("1 ") for step in steps)


def test_the_replay_viewer_opens_an_episode_that_was_cut_short(server):
    table = env(MARKET, 3, max_steps=30)
    table.reset(seed=0)
    for _ in table.agent_iter(30):
        table.step(fussy_policy(*table.last()[0].values()))
    replay = ok(server.http.post("/api/replay", json=table.record()))
    assert (len(replay["frames"]), replay["finished"]) == (31, False)


@pytest.mark.parametrize(
    ("module", "extra"), [("pettingzoo", "pettingzoo"), ("pyspiel", "openspiel")]
)
def test_a_missing_library_names_its_extra(module, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"bluffhouse.interop.{extra}", raising=False)
    with pytest.raises(ImportError, match=rf"pip install .bluffhouse\[.*\b{extra}\b"):
        __import__(f"bluffhouse.interop.{extra}")
