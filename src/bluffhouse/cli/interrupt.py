"""Ctrl-C during a long command."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

INTERRUPTED = 130  # the exit status


@contextmanager
def stop_on_ctrl_c() -> Iterator[Event]:
    """The first Ctrl-C sets the event, so work can stop and report. A second ends it at once."""
    stop = Event()

    def ask_to_stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    before = signal.signal(signal.SIGINT, ask_to_stop)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)
