"""The time that a `with` block takes: by the clock, and on the CPU in all child processes."""

import time
from contextlib import suppress

import psutil


def _cpu_seconds() -> float:
    own = psutil.Process()
    total = sum(own.cpu_times()[2:4])  # the children that have ended
    for child in own.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:4])
    return total


class Stopwatch:
    seconds: float
    cpu: float

    def __enter__(self) -> None:
        self._cpu_before = _cpu_seconds()
        self._started = time.perf_counter()

    def __exit__(self, *_: object) -> None:
        self.seconds = time.perf_counter() - self._started
        self.cpu = _cpu_seconds() - self._cpu_before


Row = tuple[str, Stopwatch, Stopwatch]  # a name, cold and warm
