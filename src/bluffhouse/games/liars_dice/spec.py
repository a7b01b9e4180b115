"""The parts of Liar's Dice."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from bluffhouse.core import spec


def _engine() -> spec.AnyGame:
    from bluffhouse.games.liars_dice import GAME

    return GAME


def _levels() -> spec.Levels:
    from bluffhouse.games.dice.bots import LEVELS

    return LEVELS


def _coach() -> spec.GameCoach:
    from bluffhouse.games.dice import coach

    return coach


def _terminal() -> spec.GameTerminal:
    from bluffhouse.games.liars_dice import terminal

    return terminal


def _measures() -> spec.Measures:
    from bluffhouse.games.liars_dice import measures

    return measures


def _encoding(players: int, options: Mapping[str, Any]) -> spec.Encoding:
    from bluffhouse.games.liars_dice.encoding import encoding

    return encoding(players, options)


def _adapter() -> spec.GameAdapter:
    from bluffhouse.games.liars_dice import interop

    return interop


SPEC = spec.GameSpec(
    engine=_engine,
    levels=_levels,
    coach=_coach,
    terminal=_terminal,
    measures=_measures,
    encoding=_encoding,
    adapter=_adapter,
    family="dice",
)
