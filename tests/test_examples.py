"""The examples that the arena's tests do not already play."""

import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

from bluffhouse import Match
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.rules.moves import Bid
from tests.games.dice.editions import DICE_GAMES, round_of
from tests.lab.helpers import job, report

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("game", DICE_GAMES)
def test_the_starter_bot_knows_which_faces_count_under_every_preset(game):
    starter = runpy.run_path(str(EXAMPLES / "dice_bot.py"))
    for options in load_game(game).presets.values():
        match, bot = Match(game, 3, options, seed=1), starter["DiceBot"](seed=1)
        while not match.finished:
            view = match.view(match.to_move[0])
            for bid in [move for move in view.legal if isinstance(move, Bid)][:12]:
                faces = view.options.target(view.mode, bid.suit).faces
                assert starter["faces_that_count"](view, bid) == set(faces)
            match.play(view.seat, bot.choose(view))


def test_self_play_learns_to_beat_easy(tmp_path):
    program = shutil.copy(EXAMPLES / "self_play.py", tmp_path)
    example = runpy.run_path(str(program))
    np.save(example["SAVED"], example["train"](updates=100))
    found = report(job("arena", bots=[f"{program}:Learner", "easy"], games=600), tmp_path)
    assert found["forfeits"] == []
    assert found["bots"][0]["win_share"]["low"] > 0.5
    bot, table = (
        example["Learner"](0),
        round_of("liars-dice", ["11", "22", "33"], "0 bid 1x2", calza=True),
    )
    assert bot.choose(table.view(2)) is None
