"""A game's parts, as its folder declares them in `spec.py`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from random import Random

    from bluffhouse.core.adapter import GameAdapter
    from bluffhouse.core.bot import BotFactory, Levels
    from bluffhouse.core.coaching import GameCoach, GameOdds, GamePuzzles
    from bluffhouse.core.encoding import Encoding
    from bluffhouse.core.game import AnyGame
    from bluffhouse.core.measures import Measures
    from bluffhouse.core.playthrough import Playthrough
    from bluffhouse.core.study import GameStudy
    from bluffhouse.core.terminal import GameTerminal

__all__ = [
    "AnyGame",
    "BotFactory",
    "Encoding",
    "GameAdapter",
    "GameCoach",
    "GameOdds",
    "GamePuzzles",
    "GameSpec",
    "GameStudy",
    "GameTerminal",
    "Levels",
    "Measures",
    "Playthrough",
    "Random",
]  # for the annotations of a game's spec.py


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """Each part is a function that imports it, so a command loads only the parts that it uses."""

    engine: Callable[[], AnyGame]
    levels: Callable[[], Levels]
    coach: Callable[[], GameCoach]
    terminal: Callable[[], GameTerminal]
    measures: Callable[[], Measures]
    encoding: Callable[[int, Mapping[str, Any]], Encoding]  # given the players and every option
    adapter: Callable[[], GameAdapter]
    # What the rules text needs beyond the players and the options; see `core/rulebook.py`.
    rule_facts: Callable[[int, Mapping[str, Any]], Mapping[str, Any]] = lambda players, options: {}
    lasting_secrets: bool = False  # some outlast the round, so a seat's new holder sees old ones
    odds: Callable[[], GameOdds] | None = None
    puzzles: Callable[[], GamePuzzles] | None = None
    # With `puzzles`: the kinds of position that `drill` can draw, first that of the puzzle of the
    # day. In each, the seat to move has one clearly best move.
    themes: Sequence[str] = ()
    drill: Callable[[str, Random], Playthrough] | None = None
    study: Callable[[], GameStudy] | None = None
    # Makes bots from what `solve --save` wrote. Raises ValueError if that is damaged.
    saved_bot: Callable[[Mapping[str, Any]], BotFactory] | None = None
    # What to call a card of a `Cards` option, which edits may have changed: a term, or its name.
    card_title: Callable[[str, Mapping[str, Any]], str] = lambda name, card: name
    # The table size of each preset that is meant for one. Choosing the preset chooses the size.
    preset_players: Mapping[str, int] = field(default_factory=dict)
    family: str | None = None  # editions of one game share a place on the home page
