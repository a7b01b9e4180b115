"""Progress on standard error: one line that is rewritten, or in a log a line now and then."""

import sys
from time import monotonic
from types import TracebackType
from typing import Self


class StatusLine:
    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._gap = 0.1 if self._live else 5.0
        self._due = monotonic() + self._gap
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._clear()

    def show(self, text: str, keep: bool = False) -> None:
        """With `keep`, the line is always printed, and stays."""
        if not keep and monotonic() < self._due:
            return
        self._clear()
        stays = keep or not self._live
        print(text, end="\n" if stays else "", file=sys.stderr, flush=True)
        self._width = 0 if stays else sum(1 if char.isascii() else 2 for char in text)
        self._due = monotonic() + self._gap

    def _clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
