"""The parts of a dice game, all built from its rule set."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from bluffhouse.core import spec
from bluffhouse.games.dice.rule_facts import rule_facts

if TYPE_CHECKING:
    from bluffhouse.core.bot import Bot
    from bluffhouse.games.dice.engine.game import DiceGame


def _expert(seed: int | None = None) -> Bot:
    """Imported late, since it is the only level that needs NumPy."""
    from bluffhouse.games.dice.bots.expert.bot import ExpertBot

    return ExpertBot(seed)


def dice_spec(
    game: DiceGame,
    option_entries: Sequence[str],
    extras: Container[str] = (),
    *,
    expert: bool,
    themes: Sequence[str] = ("ones",),
) -> spec.GameSpec:
    """`option_entries` and `extras` lay out its `DiceEncoding`, and once released never change.

    `expert` says whether one has been trained for the game. `themes` are its own drills, and the
    first is about the bids that wild dice do not help.
    """

    def levels() -> spec.Levels:
        from bluffhouse.games.dice.bots.scripted import LEVELS

        return {**LEVELS, "expert": _expert} if expert else LEVELS

    def coach() -> spec.GameCoach:
        from bluffhouse.games.dice.coach import DiceCoach

        return DiceCoach(game.name, expert, themes[0])

    def puzzles() -> spec.GamePuzzles:
        from bluffhouse.games.dice.coach import puzzles

        return puzzles

    def drill(theme: str, rng: spec.Random) -> spec.Playthrough:
        from bluffhouse.games.dice.coach.drills import drill

        return drill(game.name, theme, rng)

    def study() -> spec.GameStudy:
        from bluffhouse.games.dice.coach.study import DiceStudy

        return DiceStudy()

    def saved_bot(saved: Mapping[str, Any]) -> spec.BotFactory:
        from bluffhouse.games.dice.bots.saved import saved_bot

        return saved_bot(saved, levels())

    def odds() -> spec.GameOdds:
        from bluffhouse.games.dice.coach.odds import DiceOdds

        return DiceOdds(game)

    def terminal() -> spec.GameTerminal:
        from bluffhouse.games.dice import terminal

        return terminal

    def measures() -> spec.Measures:
        from bluffhouse.games.dice.measures import DiceMeasures

        return DiceMeasures(game)

    @cache
    def encoding() -> spec.Encoding:
        from bluffhouse.games.dice.encoding import DiceEncoding

        return DiceEncoding(game.rule_set, option_entries, extras)

    def adapter() -> spec.GameAdapter:
        from bluffhouse.games.dice.adapter import DiceAdapter

        return DiceAdapter(game.rule_set)

    return spec.GameSpec(
        engine=lambda: game,
        levels=levels,
        coach=coach,
        puzzles=puzzles if expert else None,
        themes=("endgame", "openings", "challenge", *themes) if expert else (),
        drill=drill,
        study=study if expert else None,
        saved_bot=saved_bot if expert else None,
        odds=odds,
        terminal=terminal,
        measures=measures,
        encoding=lambda players, options: encoding(),
        adapter=adapter,
        rule_facts=lambda players, options: rule_facts(game.rules(options), players),
        family="dice",
    )
