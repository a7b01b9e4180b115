"""What is stored of a table: its changes, each with the next version."""

from typing import NamedTuple

BOT = 0  # as a `mover`; people's ids begin at 1


class Change(NamedTuple):
    table_id: str
    version: int
    number: int  # of the game at this table
    at: float
    steps: str = ""  # as a record spells them, one to a line
    waiting: str = "[]"  # JSON: the seats at which play then waits for a person
    due: float | None = None  # about when a bot or the clock must act next
    notices: str | None = None  # JSON
    setup: str | None = None  # JSON: the whole setup, if it changed and is still needed
    mover: int | None = None  # who made the moves among the steps, if that was recorded


class TableSummary(NamedTuple):
    """What a store indexes, to find a table and its current game."""

    code: str
    status: str
    first_version: int


class Conflict(Exception):
    """That version, or a new table's code, exists already; or the table no longer does."""
