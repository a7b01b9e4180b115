"""Each part of a GameSpec does its job, on any table."""

import json
from itertools import islice
from random import Random

import pytest
from pettingzoo.test import api_test
from rich.console import Console

from bluffhouse import Match, coach
from bluffhouse.bots import levels
from bluffhouse.core import rulebook
from bluffhouse.core.registry import GAMES, load_game, load_spec
from bluffhouse.core.rulesfile import dump_rules, parse_rules
from bluffhouse.interop.pettingzoo import env
from bluffhouse.lab.measures import groups, measure
from bluffhouse.locales import LANGUAGES, catalogue, say
from bluffhouse.terminal.words import seat_names
from tests.contract.tables import any_table, played, positions
from tests.contract.twins import told
from tests.server.harness import Server, ok

pytestmark = pytest.mark.parametrize("game", GAMES)


def in_words(messages, names=()):
    return all(say(it.key, it.args, lang, names) for it in messages for lang in LANGUAGES)


def test_the_usual_levels_exist_weakest_first(game):
    usual = ["random", "easy", "normal"]
    assert [level for level in levels(game) if level in usual] == usual


def test_presets_have_names_and_can_be_played(game):
    engine = load_game(game)
    assert next(iter(engine.presets.values())) == {}
    for name, options in engine.presets.items():
        assert {f"{game}.preset.{name}", f"{game}.preset.{name}.help"} <= catalogue("en").keys()
        for players in (engine.players[0], engine.players[-1]):
            assert played(Match(game, players, options, seed=1)).finished


def test_the_rules_can_be_said_and_saved_at_any_table(game):
    for seed in range(25):
        table = any_table(game, seed)
        sections = rulebook.sections(game, table.players, table.options)
        assert sections
        for section in sections:
            names = [paragraph.name for paragraph in section.paragraphs]
            assert len(set(names)) == len(names), f"two wordings of a rule in {section.name}"
            assert in_words([section.title, *(it.text for it in section.paragraphs)])
        saved = dump_rules(game, table.options, table.players, LANGUAGES[seed % len(LANGUAGES)])
        again = Match(game, table.players, parse_rules(game, saved, table.players))
        assert json.dumps(again.options).lower() == json.dumps(table.options).lower()


def test_a_seat_is_told_the_same_whatever_it_cannot_see(game):
    rng, differed = Random(0), 0
    for seed in range(6):
        for match in islice(positions(any_table(game, seed), "easy", seed), 0, None, 3):
            seat, real = rng.randrange(match.players), match.state
            before = told(match, seat)
            match.state = match.game.sample(match.view(seat), rng)
            assert told(match, seat) == before
            differed += match.state != real
            match.state = real
    assert differed


def test_the_coach_hints_at_a_legal_move_and_reviews_a_game(game):
    match = any_table(game, 2)
    for _ in islice(positions(match, "easy"), 4):
        if not match.finished:
            view = match.view(match.to_move[0])
            hint = coach.hint(game, view)
            assert hint.move in view.legal
            assert in_words([hint.why])
            assert isinstance(coach.facts(game, view), dict)
    assert len(coach.review(match.record())["players"]) == match.players


def test_the_terminal_asks_every_question(game):
    screen, console = load_spec(game).terminal(), Console(width=80)
    match = any_table(game, 4)
    names = seat_names(match)
    for _ in islice(positions(match, "easy"), 60):
        for view in map(match.view, match.to_move[:1] + match.may_interrupt[:1]):
            assert console.render_lines(screen.table(view, names))
            assert in_words(screen.question(view, True), names)
            assert all(screen.label(view, move, names) for move in view.legal)


def test_the_lab_has_a_value_for_some_measure_of_each_group(game):
    match = Match(game, seed=3)
    states = [match.state for _ in positions(match, "easy")]
    values = measure(match, load_spec(game).measures().summarise(match, states), len(states) - 1)
    measured = {group for group, _ in values}
    listed = {group.name for group in groups(game, match.players, match.options)}
    assert {"position", "length", "ending"} <= measured & listed


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_accepts_it(game):
    api_test(env(game), num_cycles=30)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as server:
        yield server


def test_a_served_table_plays_to_a_record(game, server):
    host, rng = server.create(game, load_game(game).players[0], start=True, level="easy"), Random(0)
    with host.connect() as socket:
        state = socket.first
        while not state["finished"]:
            if host.seat in state["waiting"]:
                socket.send(turn=state["turn"], move=rng.choice(state["legal"]))
                state = socket.answer()
            else:
                state = socket.until(lambda it: it["type"] == "state")
    assert Match.from_record(ok(host.request("GET", "/record"))).finished
