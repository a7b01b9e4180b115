"""The table's options."""

from msgspec import Struct

from bluffhouse.core.options import Choice, Flag, Number

SCHEMA = (
    Number("dice", 5, 1, 5),
    Choice("penalty", "difference", ("difference", "one")),
    Choice("exact", "others", ("others", "transfer", "challenger")),
    Flag("reroll", False),
    Flag("calza", False),
    Choice("opener", "challenger", ("challenger", "winner", "loser")),
    Flag("cap", False),
)


class Options(Struct, frozen=True, gc=False, cache_hash=True):
    dice: int
    penalty: str
    exact: str
    reroll: bool
    calza: bool
    opener: str
    cap: bool
