"""The moves of a position, with what each is worth."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from bluffhouse.core.coaching import percent
from bluffhouse.core.study import ValuedMove
from bluffhouse.terminal.language import say


def print_moves(
    console: Console, moves: Sequence[ValuedMove], solved: bool, by: str = "expert"
) -> None:
    """Each move is spelt as it can be typed. `by` says whose chances of making them these are."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(say("study.move"))
    for heading in "study.wins", f"study.played.{by}":
        table.add_column(say(heading), justify="right")
    for it in moves:
        wins = f"{it.wins:.1%}" if solved else f"~{it.wins:.0%}"
        table.add_row(
            it.move or say("practice.wait"), wins, percent(it.played) if it.played else ""
        )
    console.print(table)
