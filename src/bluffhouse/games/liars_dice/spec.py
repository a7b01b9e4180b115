"""The parts of Liar's Dice."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from bluffhouse.core.playthrough import Playthrough
from bluffhouse.games.dice.spec import dice_spec
from bluffhouse.games.liars_dice import GAME

OPTIONS = (
    *("dice", "penalty=one", "exact=transfer", "exact=challenger", "reroll", "calza"),
    *("opener=winner", "opener=loser", "cap"),
)


def _whole_track(players: int, options: Mapping[str, Any]) -> Mapping[str, Any]:
    """For the printed board, which serves a table of any size."""
    rules = GAME.rules(options)
    return rules.board(rules.MOST_DICE)


def _endgame(rng: Random) -> Playthrough:
    from bluffhouse.games.dice.coach.puzzles import endgame

    return endgame(GAME.name, rng)


SPEC = replace(dice_spec(GAME, OPTIONS, expert=True), rule_facts=_whole_track, endgame=_endgame)
