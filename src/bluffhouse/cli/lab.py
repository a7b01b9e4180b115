"""The parameters that `simulate`, `compare` and `arena` share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_GAMES = 1000
DEFAULT_MAX_STEPS = 10_000
DEFAULT_MOVE_TIME = 5.0
DEFAULT_FORFEITS = Path("forfeits")

Bots = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="BOT[,BOT…]",
        help="Levels or my_bot.py:MyBot, by seat; a short list repeats.",
    ),
]
Games = Annotated[int, typer.Option("--games", metavar="N", help="How many games to play.")]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="One seed gives one result.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a row per game.")]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Write a page with charts.")
]
Records = Annotated[
    Path | None,
    typer.Option("--records", metavar="FOLDER", help="Save each game as a record, for `replay`."),
]
Only = Annotated[
    int | None, typer.Option("--only", metavar="N", help="Play just game N of the run, from 1.")
]
Workers = Annotated[
    int | None, typer.Option("--workers", metavar="N", help="Processes; by default one per core.")
]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
MaxSteps = Annotated[
    int, typer.Option("--max-steps", metavar="N", help="A longer game counts as unfinished.")
]
MoveTime = Annotated[
    float,
    typer.Option("--move-time", metavar="SECONDS", help="Your own bot forfeits after this long."),
]
Forfeits = Annotated[
    Path, typer.Option("--forfeits", metavar="FOLDER", help="Where records of forfeits go.")
]
