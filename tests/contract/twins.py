"""Two games that differ only in what a seat may not know must give that seat the same bytes."""

import msgspec

from bluffhouse import BluffhouseError
from bluffhouse.core.playthrough import Playthrough


def told(game, seat, probes=()):
    """All that reaches a seat: its view, history and turn, and why `probes` are refused."""
    view = game.view(seat)
    refusals = []
    for move in probes if seat is not None else ():
        try:
            game._try_move(seat, move)
        except BluffhouseError as error:
            refusals.append((type(error).__name__, error.message))
    fields = msgspec.structs.asdict(view) | {"history": list(view.history)}
    return msgspec.json.encode([fields, game.game.present(view), game.turn, refusals])


def replayed(record, steps):
    return Playthrough.from_record(record | {"steps": steps})
