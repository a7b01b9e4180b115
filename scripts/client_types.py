"""Writes `server.d.ts`, the client's types for what the server sends, from the server's own."""

import json
from pathlib import Path
from typing import Any

from msgspec import Struct, inspect

from bluffhouse.coach.puzzles import Puzzle
from bluffhouse.coach.reviews import Review
from bluffhouse.core.messages import Event, Message
from bluffhouse.core.options import Option
from bluffhouse.core.study import Studied
from bluffhouse.routes.frames import SentReplay
from bluffhouse.routes.rules import Rulebook
from bluffhouse.server.api import messages
from bluffhouse.server.clubs.views import ClubView, PlayedGame, Roster, StandingsView
from bluffhouse.server.sharing import SharingStatus
from bluffhouse.table.messages import Incoming, Position, Summary, TablePosition
from bluffhouse.table.roles import Action
from bluffhouse.table.talk import Phrase

FILE = Path(__file__).parents[1] / "src/bluffhouse/web/app/server.d.ts"
HEAD = """/** What the server sends. Written by `scripts/client_types.py`: do not edit. */
import type { GameEvent, Message } from "../game.js";
"""
IMPORTED: dict[type, str] = {Event: "GameEvent", Message: "Message"}
ROOTS: list[type] = [
    messages.ServerInfo,
    SharingStatus,
    messages.GameInfo,
    Rulebook,
    Summary,
    Position,
    TablePosition,
    SentReplay,
    Review,
    Puzzle,
    Studied,
    ClubView,
    Roster,
    StandingsView,
    PlayedGame,
]
PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


class Declarations:
    def __init__(self) -> None:
        self.by_name: dict[str, str] = {}

    def add(self, annotation: Any) -> str:
        return self._spell(inspect.type_info(annotation))

    def alias(self, name: str, spelt: str) -> None:
        self.by_name[name] = f"export type {name} = {spelt};\n"

    def _spell(self, info: inspect.Type) -> str:
        match info:
            case inspect.StructType() | inspect.TypedDictType():
                return self._declare(info)
            case inspect.UnionType(types=types):
                return " | ".join(map(self._spell, types))
            case inspect.LiteralType(values=values):
                return " | ".join(sorted(map(json.dumps, values)))
            case inspect.DictType(key_type=key, value_type=value):
                return f"Record<{self._spell(key)}, {self._spell(value)}>"
            case inspect.TupleType(item_types=items):
                return f"[{', '.join(map(self._spell, items))}]"
            case inspect.CollectionType(item_type=item):
                spelt = self._spell(item)
                return f"({spelt})[]" if " | " in spelt else f"{spelt}[]"
        return PLAIN[type(info)]

    def _declare(self, struct: inspect.StructType | inspect.TypedDictType) -> str:
        cls = struct.cls
        if cls in IMPORTED:
            return IMPORTED[cls]
        if cls is Option:  # it stands for any of its kinds
            self.alias("Option", " | ".join(map(self.add, Option.__subclasses__())))
            return "Option"
        name = cls.__name__ + ("Option" if issubclass(cls, Option) else "")
        lines, omits_defaults = [], issubclass(cls, Struct) and cls.__struct_config__.omit_defaults
        if isinstance(struct, inspect.StructType) and struct.tag:
            lines.append(f"  {struct.tag_field}: {json.dumps(struct.tag)};\n")
        for field in struct.fields:
            omitted = not field.required and omits_defaults
            lines.append(f"  {field.encode_name}{'?' * omitted}: {self._spell(field.type)};\n")
        declaration = f"export interface {name} {{\n{''.join(lines)}}}\n"
        if self.by_name.setdefault(name, declaration) != declaration:
            raise ValueError(f"two messages are called {name}")
        return name


def generate() -> str:
    declarations = Declarations()
    for root in ROOTS:
        declarations.add(root)
    for name, annotation in (("Incoming", Incoming), ("Phrase", Phrase), ("Action", Action)):
        declarations.alias(name, declarations.add(annotation))
    return "\n".join([HEAD, *declarations.by_name.values()])


if __name__ == "__main__":
    FILE.write_text(generate(), encoding="utf-8", newline="\n")
