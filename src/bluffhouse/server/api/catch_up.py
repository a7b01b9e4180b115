"""A long history, sent as several `state` messages."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from bluffhouse.table.messages import State

LARGEST_STATE = 1024 * 1024  # what the `websockets` library takes by default
PIECE_BYTES = 64 * 1024
_encode = msgspec.json.Encoder().encode


def pieces(state: State, since: int) -> Iterator[bytes]:
    """Only the last has the new version, the moves and the result, so no client acts early."""
    events = state.events
    early = replace(state, version=since, finished=False, legal=[], ack=msgspec.UNSET, more=True)
    start = size = 0
    for index, event in enumerate(events):
        if size >= PIECE_BYTES:
            yield _encode(
                replace(early, events=events[start:index], reset=state.reset and not start)
            )
            start, size = index, 0
        size += len(_encode(event))
    yield _encode(replace(state, events=events[start:], reset=state.reset and not start))
