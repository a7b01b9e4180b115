"""The `bluffhouse` program."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.names import plain
from bluffhouse.terminal.language import tell

COMMANDS = (
    "serve",
    "play",
    "rules",
    "replay",
    "review",
    "odds",
    "analyse",
    "simulate",
    "compare",
    "arena",
    "sweep",
    "report",
    "solve",
    "exploit",
    "tables",
    "backup",
    "restore",
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"bluffhouse {version('bluffhouse')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """The options that come before a command."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Play and study tabletop games of hidden information.",
        add_completion=False,
        rich_markup_mode=None,  # importing Rich would double the time that --help takes
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in COMMANDS:
        command = import_module(f"bluffhouse.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _use_utf8() -> None:
    """Names come in any script, and the locale's own encoding may not be able to hold them."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def main() -> None:
    _use_utf8()
    try:
        build_app()(None if sys.argv[1:] else ["serve"], prog_name="bluffhouse")
    except BluffhouseError as error:
        sys.stdout.flush()
        lines = tell(error.message).split("\n")
        print("\n".join(map(plain, lines)), file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # The reader has gone; keep Python from complaining as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
