"""Parameters and output that several commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from bluffhouse.core.language import choose_language
from bluffhouse.core.registry import GAMES
from bluffhouse.locales import LANGUAGES

GameName = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(GAMES) + ".")]
Players = Annotated[int | None, typer.Option("--players", help="Seats at the table.")]
OptionPairs = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set a game option; may be repeated."),
]
Preset = Annotated[
    str | None,
    typer.Option("--preset", metavar="NAME", help="A named set of options; `rules` lists them."),
]
RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A file from `rules GAME --template`."),
]
Cup = Annotated[
    str | None,
    typer.Option(
        "--cup", metavar="DICE", help="Of the player on turn after the bids, such as 335."
    ),
]
Bids = Annotated[
    str | None,
    typer.Option("--bids", metavar="BIDS", help="The round's bids so far, such as '2x3 3x3'."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        envvar="BLUFFHOUSE_LANG",
        callback=choose_language,
        is_eager=True,
        help=f"{', '.join(LANGUAGES)}; by default the locale's.",
    ),
]


def print_json(value: Any) -> None:
    # ASCII, so that it survives any console and any pipe.
    print(json.dumps(value), flush=True)
