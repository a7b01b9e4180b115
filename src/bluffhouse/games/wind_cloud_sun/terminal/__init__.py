"""Wind Cloud Sun in a terminal."""

from bluffhouse.games.wind_cloud_sun.engine.goods import EVENT
from bluffhouse.games.wind_cloud_sun.terminal.asking import label, priority, question
from bluffhouse.games.wind_cloud_sun.terminal.position import table

ALWAYS_LISTS_MOVES = True  # a newcomer cannot guess their spelling
NOT_NEWS = {
    EVENT + kind
    for kinds in (
        ("market", "market-hidden", "market-shown", "chosen", "weather", "duel-won", "duel-tied"),
        ("plant", "triangle", "x", "stash", "offer", "pass-sell", "pass-offer"),
    )
    for kind in kinds
}

__all__ = ["ALWAYS_LISTS_MOVES", "NOT_NEWS", "label", "priority", "question", "table"]
