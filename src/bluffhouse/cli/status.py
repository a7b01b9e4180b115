"""Progress on standard error: one line that is rewritten, or in a log a line now and then."""

import sys
from time import monotonic
from typing import Self

from rich.console import Console, RenderableType
from rich.live import Live
from rich.text import Text

SECONDS_BETWEEN_LOG_LINES = 5


class StatusLine:
    def __init__(self) -> None:
        self._live = Live(console=Console(stderr=True), transient=True, redirect_stdout=False)
        self._printed_at = monotonic()

    def __enter__(self) -> Self:
        self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def show(self, text: str, bar: RenderableType | None = None) -> None:
        """A terminal shows `bar`, if there is one, in place of the text."""
        if self._live.console.is_interactive:
            self._live.update(bar or Text(text))
        elif monotonic() - self._printed_at > SECONDS_BETWEEN_LOG_LINES:
            self.print(text)

    def print(self, text: str) -> None:
        """A line that stays."""
        print(text, file=sys.stderr, flush=True)
        self._printed_at = monotonic()
