"""The PettingZoo environments, against PettingZoo's own checks."""

from collections import defaultdict
from functools import partial
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from bluffhouse import BluffhouseError, IllegalMove, Match, OutOfTurn, make_bot
from bluffhouse.games.dice.encoding import dice_encoding
from bluffhouse.interop.pettingzoo import env
from tests.interop.tables import DICE, EVERY_TABLE, MARKET, SECRETIVE, at, some_action

ENCODING = dice_encoding("liars-dice")
NAMED = {ENCODING.name(action): action for action in range(ENCODING.actions)}


def started(*args, seed=0, **kwargs):
    table = env(*args, **kwargs)
    table.reset(seed=seed)
    return table


def legal(table, agent=None):
    return np.flatnonzero(table.observe(agent or table.agent_selection)["action_mask"]).tolist()


def play_out(table, seed=0):
    """Each agent's total reward, and whether it was terminated or truncated."""
    rng, totals, endings = Random(seed), defaultdict(float), {}
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last()
        totals[agent] += reward
        if terminated or truncated:
            assert legal(table) == []
            endings[agent] = "terminated" if terminated else "truncated"
        table.step(None if agent in endings else some_action(legal(table), rng))
    return totals, endings


@at(EVERY_TABLE)
@pytest.mark.filterwarnings("error", "ignore:Observation space for each agent probably should be")
def test_pettingzoo_accepts_it(game, players, options):
    api_test(env(game, players=players, options=options), num_cycles=100)
    seed_test(partial(env, game, players=players, options=options), num_cycles=100)


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (DICE, {"options": {"dice": 1, "calza": True}, "opponents": {0: "easy", 2: "random"}}),
        (DICE, {"options": {"reroll": True}, "max_steps": 3}),
        (MARKET, {"opponents": {1: "normal"}, "max_steps": 40}),
    ],
)
def test_pettingzoo_accepts_opponents_and_limits(game, settings):
    api_test(env(game, 4, **settings), num_cycles=100)
    seed_test(partial(env, game, 4, **settings))


@at(SECRETIVE)
def test_an_episode_is_a_record_and_its_winner_is_paid(game, players, options):
    table = started(game, players, options, seed=3)
    totals, endings = play_out(table)
    match = Match.from_record(table.record())
    assert match.finished
    assert set(endings.values()) == {"terminated"}
    assert totals == {
        f"player_{seat}": 1 if seat == match.winner else -1 / (players - 1)
        for seat in range(players)
    }


def test_a_seed_deals_as_a_match_does_and_later_episodes_differ_but_repeat():
    first, second = started(DICE, 3, seed=5), started(DICE, 3, seed=np.int64(5))
    assert first.record() == Match(DICE, 3, seed=5).record()
    first.reset()
    second.reset()
    assert first.record() == second.record() != Match(DICE, 3, seed=5).record()


def test_calza_is_offered_clockwise_and_declining_leaves_no_trace():
    table = started(DICE, 5, {"calza": True})
    bidder = int(table.agent_selection[-1])
    table.step(NAMED["bid 1x2"])
    before = table.record()
    for step in (2, 3, 4):
        assert table.agent_selection == f"player_{(bidder + step) % 5}"
        assert legal(table) == [NAMED["calza"], NAMED["decline"]]
        table.step(NAMED["decline"])
    assert (table.agent_selection, table.record()) == (f"player_{(bidder + 1) % 5}", before)
    table.step(NAMED["bid 1x3"])
    table.step(NAMED["calza"])
    assert f"{(bidder + 3) % 5} calza" in table.record()["steps"]


def test_a_reveal_goes_die_by_die_and_others_see_none_of_it_until_it_is_whole():
    table = started(DICE, 2, {"reroll": True})
    waiting = table.agent_selection
    table.step(NAMED["bid 1x1"])
    before, picked = table.observe(waiting)["observation"], ""
    for _ in range(2):
        pick = next(action for action in legal(table) if "pick" in ENCODING.name(action))
        picked += ENCODING.name(pick)[-1]
        table.step(pick)
        assert (table.observe(waiting)["observation"] == before).all()
    table.step(NAMED["reroll"])
    assert table.record()["steps"][-2].endswith(f"reveal {picked}")


@pytest.mark.parametrize("players", [3, 4])
def test_weather_is_asked_in_turn_and_hidden_until_all_are_in(players):
    tables = [started(MARKET, players, render_mode="ansi") for _ in range(2)]
    for table, choice in zip(tables, (0, -1), strict=True):
        table.step(legal(table)[0])  # the stash
        assert legal(table, "player_1") == []
        table.step(legal(table)[choice])
    for seat in range(1, players):
        assert [table.agent_selection for table in tables] == [f"player_{seat}"] * 2
        assert np.array_equal(*[table.last()[0]["observation"] for table in tables])
        assert tables[0].render() == tables[1].render()
        for table in tables:
            table.step(legal(table)[0])
    assert not np.array_equal(*[table.observe("player_1")["observation"] for table in tables])


def test_the_step_limit_truncates_everybody_without_reward():
    table = started(MARKET, 4, max_steps=9)
    totals, endings = play_out(table)
    assert endings == dict.fromkeys(table.possible_agents, "truncated")
    assert set(totals.values()) == {0}
    assert sum(step[0].isdigit() for step in table.record()["steps"]) == 9


def test_a_player_who_is_out_leaves_at_once():
    table = started(DICE, 3, {"dice": 1})
    bidder = table.agent_selection
    table.step(NAMED["bid 3x*"])
    table.step(NAMED["challenge"])
    assert (table.agent_selection, table.last()[1:4]) == (bidder, (-0.5, True, False))
    table.step(None)
    assert bidder not in table.agents
    assert legal(table)


@pytest.mark.parametrize("game", [DICE, MARKET])
def test_bots_take_their_seats_and_beat_erratic_play(game, tmp_path):
    file = tmp_path / "bot.py"
    file.write_text(
        "class First:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, view): return str(view.legal[0])\n",
        encoding="utf-8",
    )
    opponents = {0: "normal", 2: make_bot(game, "normal", seed=1), 3: f"{file}:First"}
    table, rewards = env(game, 4, opponents=opponents), []
    assert table.possible_agents == ["player_1"]
    for seed in range(40):
        table.reset(seed=seed)
        rewards.append(play_out(table, seed)[0]["player_1"])
    assert rewards.count(-1 / 3) >= 37  # against its equals it would lose about 30


def test_no_episode_starts_with_its_agent_already_out():
    table = started(DICE, 6, {"dice": 1}, opponents=dict.fromkeys(range(5), "random"))
    for _ in range(100):
        table.reset()
        assert legal(table)


@pytest.mark.parametrize("game", [DICE, MARKET])
def test_pettingzoo_accepts_its_rendering(game, capsys):
    render_test(partial(env, game))
    assert "seat 3: " in capsys.readouterr().out


def test_rendering_shows_what_a_spectator_sees():
    table = started(DICE, 2, {"dice": 3}, render_mode="ansi", seed=1)
    opener = int(table.agent_selection[-1])
    table.step(NAMED["bid 2x*"])
    seats = [f"seat {seat}: ???" + ", to move" * (seat != opener) for seat in range(2)]
    assert table.render().splitlines() == ["round 1", *seats, f"{opener} bid 2x*"]


@pytest.mark.parametrize("action", [NAMED["challenge"], -1, 190, None, 10.0, "bid 1x1"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table = started(DICE, 2)
    before = table.record(), table.agent_selection, legal(table)
    with pytest.raises(IllegalMove):
        table.step(action)
    assert (table.record(), table.agent_selection, legal(table)) == before


def test_calls_outside_an_episode_are_refused():
    table = env(DICE, render_mode="ansi")
    for call in (table.agent_iter, table.last, table.render, table.record, partial(table.step, 0)):
        with pytest.raises(BluffhouseError, match="reset"):
            call()
    table.reset(seed=0)
    play_out(table)
    with pytest.raises(OutOfTurn):
        table.step(None)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"players": 7}, "2 to 6 players"),
        ({"options": {"calsa": True}}, "calza"),
        ({"max_steps": 0}, "max_steps must be"),
        ({"render_mode": "rgb_array"}, "ansi, human"),
        ({"opponents": "normal"}, "map seats to bots"),
        ({"opponents": {4: "normal"}}, "no player in seat 4"),
        ({"opponents": {1: "hard"}}, "normal"),
        ({"opponents": {1: 3}}, "A bot is a level"),
        ({"opponents": dict.fromkeys(range(4), "easy")}, "Leave one"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(BluffhouseError, match=words):
        env(DICE, **settings)
