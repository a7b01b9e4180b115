"""What is known of solved positions, kept on disk so that a later run need not solve them again.

A file is named by what the rules say about the game from its position on, so options that play
alike share it. It holds a few numbers, and no strategy.
"""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.textfile import write_text
from bluffhouse.games.dice.duel.rounds import Position
from bluffhouse.games.dice.duel.solved import table_name
from bluffhouse.games.dice.rules.rule_set import RuleSet

VERSION = 1  # of the files' format and meaning
ROUNDING = 1e-4  # far more than float32 sums can be out


class Result(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    target: float
    value: float
    # The true value lies in here. None if the position leads to some that lead back to each other.
    interval: tuple[float, float] | None

    @property
    def width(self) -> float:
        low, high = self.interval or (-1, 1)
        return high - low

    def is_plausible(self) -> bool:
        low, high = self.interval or (-1, 1)
        within = max(low, -1) - ROUNDING <= self.value <= min(high, 1) + ROUNDING
        return within and self.target > 0


def recall(rules: RuleSet, position: Position, target: float) -> Result | None:
    """If it was solved to this target or a finer one, and its file is whole."""
    try:
        result = msgspec.json.decode(_file(rules, position).read_bytes(), type=Result)
    except (OSError, UnicodeError, msgspec.DecodeError):
        return None
    return result if result.is_plausible() and result.target <= target else None


def keep(rules: RuleSet, position: Position, result: Result) -> None:
    """Unless one as good is kept. A folder that cannot be written only costs time later."""
    kept = recall(rules, position, result.target)
    if kept is None or result.width < kept.width:
        file = _file(rules, position)
        with suppress(OSError, BluffhouseError):
            file.parent.mkdir(parents=True, exist_ok=True)
            write_text(file, msgspec.json.encode(result).decode())


def _file(rules: RuleSet, position: Position) -> Path:
    usual = platformdirs.user_cache_path("bluffhouse", False) / "solved"
    folder = Path(os.environ.get("BLUFFHOUSE_SOLVED") or usual)
    return folder / f"{table_name(rules, position)}.v{VERSION}.json"
