"""Long text a screen at a time, so that its start does not scroll away unread."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from bluffhouse.core.text_input import fold
from bluffhouse.locales import typed_words
from bluffhouse.terminal.language import say


@contextmanager
def paged(console: Console) -> Iterator[None]:
    """Page what is printed within. Pipes and files get it all at once."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        yield
        return
    with console.capture() as captured:
        yield
    lines, room = captured.get().splitlines(), max(console.height - 1, 1)
    for start in range(0, len(lines), room):
        if start and fold(input(say("terminal.more") + " ")) in typed_words("terminal.typed.quit"):
            return
        print("\n".join(lines[start : start + room]))
