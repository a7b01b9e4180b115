"""What the page is told of the server and its games. A table's own messages are in `table`."""

from typing import Any

from msgspec import Struct

from bluffhouse.core.options import Option


class ServerInfo(Struct):
    share: str | None
    lan: bool
    languages: tuple[str, ...]
    pace: float
    release: str


class Preset(Struct):
    id: str
    options: dict[str, Any]
    players: int | None  # the table size that it is meant for


class GameInfo(Struct):
    game: str
    players: list[int]
    default_players: int
    options: tuple[Option, ...]
    schemas: dict[int, tuple[Option, ...]]
    presets: list[Preset]
    family: str | None
    printable: bool
    puzzles: bool  # its turning points can be played again
    themes: list[str]
    study: bool
    bots: list[str]
