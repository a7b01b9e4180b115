"""Where each player finished, in any game."""

from collections.abc import Mapping
from math import inf
from typing import Any

from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import check_record


def finishing_places(record: Mapping[str, Any]) -> list[int]:
    """By seat, from 1: the winner, then whoever stayed in longer, then the higher score.

    Players who cannot be told apart share the better place, as in 1, 2, 2, 4.
    """
    checked = check_record(record)
    game = Playthrough.before(checked)
    out_at = [inf] * game.players
    for number, _ in enumerate(game.follow(checked["steps"])):
        for seat in set(range(game.players)) - set(game.game.in_play(game.state)):
            out_at[seat] = min(out_at[seat], number)
    merits = [
        (seat == game.winner, out_at[seat], game.scores[seat]) for seat in range(game.players)
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]
