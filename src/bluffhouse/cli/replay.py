"""`bluffhouse replay`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from bluffhouse.cli.common import AsJson, Lang, print_json
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import read_record
from bluffhouse.core.textfile import in_file


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records.")],
    as_json: AsJson = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Print JSON for every position with a move to make.")
    ] = False,
    lang: Lang = None,
) -> None:
    """Tell a recorded game in words, with every secret open."""
    for path in files:
        with in_file(path):
            record = read_record(path)
            if as_json or trace:
                _print_positions(Playthrough.before(record), record["steps"], trace)
            else:
                from bluffhouse.terminal.retelling import tell_game

                tell_game(record)


def _print_positions(game: Playthrough, steps: list[str], trace: bool) -> None:
    for _ in game.follow(steps):
        if trace and game.to_move and len(game.steps) < len(steps):
            print_json(_position(game))
    print_json(_position(game))


def _position(game: Playthrough) -> dict[str, Any]:
    movers = sorted(game.to_move + game.may_interrupt)
    return {
        "step": len(game.steps),
        "finished": game.finished,
        "winner": game.winner,
        "scores": game.scores,
        "legal": {str(seat): [str(move) for move in game.legal(seat)] for seat in movers},
    }
