"""Reading a position, and refusing what cannot be solved before any work or compiling starts."""

import os
import re
from collections.abc import Mapping
from typing import Any

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.options import check_options
from bluffhouse.core.text_input import fold
from bluffhouse.games.dice.bots.duel import Position, sequels
from bluffhouse.games.liars_dice.options import SCHEMA, Options

MOST_DICE = 4
FINEST_TARGET = 1e-6  # the sums are float32
# What a position's tree may need at a target of 1e-3, by its number of dice. A target ten times
# as fine needs up to twice as much.
MEGABYTES = {2: 1, 3: 10, 4: 250}

_POSITION = re.compile(r"\d{1,4}(?: ?(?:vs?\.?|對) ?\d{1,4})+")


def read_position(text: str) -> Position:
    """`2v1`: the opener's dice, then the other player's."""
    folded = fold(text)
    if not _POSITION.fullmatch(folded):
        raise BluffhouseError("solver.position", text=excerpt(text))
    dice = [int(count) for count in re.findall(r"\d+", folded)]
    if len(dice) > 2:
        raise BluffhouseError("solver.players", players=len(dice))
    return dice[0], dice[1]


def spell_position(position: Position) -> str:
    return f"{position[0]}v{position[1]}"


def reachable(options: Options, position: Position) -> set[Position]:
    """A position and all that can follow it."""
    found, fresh = set[Position](), {position}
    while fresh:
        found |= fresh
        fresh = {after for before in fresh for after in sequels(options, before)} - found
    return found


def check_task(position: Position, given: Mapping[str, Any] | None, target: float) -> Options:
    options = Options(**check_options(SCHEMA, given))
    name, dice = spell_position(position), sum(position)
    if min(position) < 1:
        raise BluffhouseError("solver.no-dice", position=name)
    if options.reroll:
        raise BluffhouseError("solver.reroll")
    if dice > MOST_DICE:
        raise BluffhouseError(
            "solver.too-large", position=name, dice=dice, bids=6 * dice, most=MOST_DICE
        )
    gains = (options.calza or options.exact == "transfer") and not options.cap
    if max(position) > options.dice and not gains:
        raise BluffhouseError("solver.impossible", position=name, dice=options.dice)
    if not FINEST_TARGET <= target <= 1:
        raise BluffhouseError("solver.target", target=target, finest=FINEST_TARGET)
    trees = sum(sum(other) == dice for other in reachable(options, position))
    needed = round(trees * MEGABYTES[dice] * max(1, (1e-3 / target) ** 0.3))
    if needed > (present := _megabytes_of_memory()):
        raise BluffhouseError("solver.memory", position=name, needed=needed, present=present)
    return options


def _megabytes_of_memory() -> float:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    except (AttributeError, ValueError, OSError):
        return float("inf")  # Windows has no sysconf; there a failed allocation is reported
