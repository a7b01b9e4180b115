"""Users' bots, with their arguments and the modules beside them."""

import pickle
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from bluffhouse import BluffhouseError
from bluffhouse.bots.user import UserBot, explained, load_bot
from bluffhouse.core.messages import Message

BOT = """
import helper
from parts import piece


class Bot:
    def __init__(self, seed, depth=0, style=""):
        self.built, self.thing = (seed, depth, style), helper.Thing()

    def choose(self, view):
        import pickle, late

        again = pickle.loads(pickle.dumps(helper.Thing()))
        return helper.NAME, piece.NAME, late.NAME, type(again) is helper.Thing
"""


@pytest.fixture
def bot_in(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(name):
        (tmp_path / name / "parts").mkdir(parents=True)
        (tmp_path / name / "bot.py").write_text(BOT, encoding="utf-8")
        (tmp_path / name / "json.py").write_text("raise SystemExit", encoding="utf-8")
        for module in ("helper.py", "late.py", "parts/piece.py"):
            text = f"import json\nNAME = {name!r}\nclass Thing: ..."
            (tmp_path / name / module).write_text(text, encoding="utf-8")
        return f"{tmp_path / name / 'bot.py'}:Bot"

    yield write
    for module in ("helper", "late", "parts", "parts.piece"):
        sys.modules.pop(module, None)


def test_each_bot_imports_its_own_helpers_early_or_late(bot_in):
    first, second = (load_bot(bot_in(name))(seed=0) for name in ("one", "two"))
    for _ in range(2):
        assert second.choose(None) == ("two", "two", "two", True)
        assert first.choose(None) == ("one", "one", "one", True)


def test_the_programs_own_module_of_that_name_is_not_disturbed(bot_in, tmp_path, monkeypatch):
    bot_in("program")
    monkeypatch.syspath_prepend(tmp_path / "program")
    import helper

    assert load_bot(bot_in("one"))(seed=0).choose(None) == ("one", "one", "one", True)
    assert sys.modules["helper"] is helper


def test_a_built_bot_is_pickled_with_things_from_its_own_helpers(bot_in):
    bots = [load_bot(bot_in(name))(seed=0) for name in ("one", "two")]
    for copies in pickle.loads(pickle.dumps(bots)), deepcopy(bots):
        for name, bot, copy in zip(("one", "two"), bots, copies, strict=True):
            assert type(copy.thing) is type(bot.thing) and copy.thing is not bot.thing
            assert copy.choose(None) == (name, name, name, True)


@pytest.mark.parametrize(
    ("imports", "blamed"),
    [
        ("from bluffhouse.games.liars_dice import Bid", True),
        ("import bluffhouse.games.dahua as game", True),
        ("from bluffhouse.games import dahua", True),
        ("from bluffhouse.games import dahua, dudo", False),
        ("from . import dahua  # bluffhouse.games.dahua", False),
    ],
)
def test_only_a_bot_that_imports_other_games_alone_is_thought_to_be_for_them(imports, blamed):
    refusal = Message("core.game-over", {})
    assert (explained(refusal, UserBot("", "", imports.encode()), "dudo") != refusal) == blamed


def test_arguments_reach_the_constructor_in_any_process(bot_in):
    factory = load_bot(bot_in("one") + "(depth=[1, -2.5], style=bold)")
    assert pickle.loads(pickle.dumps(factory))(seed=3).built == (3, [1, -2.5], "bold")


@pytest.mark.parametrize(
    "arguments", ["(2)", "(seed=1)", "(depth=open('x'))", "(depth=)", "(deep=1)"]
)
def test_bad_arguments_are_refused_before_any_game(bot_in, arguments):
    with pytest.raises(BluffhouseError, match=r"named, plain values|unexpected keyword argument"):
        load_bot(bot_in("one") + arguments)


def test_a_bot_that_takes_no_seed_is_refused_before_any_game():
    with pytest.raises(BluffhouseError, match="must take a seed"):
        load_bot(f"{Path(__file__).parents[1] / 'lab/bots.py'}:NoSeed")


@pytest.mark.parametrize(("given", "named"), [("", "depth"), ("(depth=1, dpeth=2)", "dpeth")])
def test_a_missing_or_unknown_argument_is_named(tmp_path, given, named):
    file = tmp_path / "deep.py"
    file.write_text("class Deep:\n def __init__(self, seed, depth): ...\n def choose(self, v): ...")
    with pytest.raises(BluffhouseError, match=f"with those arguments .*'{named}'"):
        load_bot(f"{file}:Deep{given}")
