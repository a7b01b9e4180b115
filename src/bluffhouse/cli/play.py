"""`bluffhouse play`"""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli.common import Lang, OptionPairs, Players, Preset, RulesFile
from bluffhouse.core.registry import GAMES


def command(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=", ".join(GAMES) + ".")] = None,
    players: Players = None,
    seed: Annotated[int | None, typer.Option(help="Repeat the same deals and bots.")] = None,
    option: OptionPairs = None,
    rules: RulesFile = None,
    preset: Preset = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game's record here.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from a record, in seat 0.")
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="LEVEL[,…]", help="Your rivals: easy, normal, expert…")
    ] = "normal",
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE.py:CLASS", help="Seat your own bot; may be repeated."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name.")] = None,
    coach: Annotated[bool, typer.Option(help="Show chances, and give hints.")] = True,
    lang: Lang = None,
) -> None:
    """Play in the terminal against bots."""
    from bluffhouse.terminal import seating
    from bluffhouse.terminal.saving import SaveFile
    from bluffhouse.terminal.session import Session

    own_bots = seating.own_bots(bot or [])
    if resume:
        fixed = {
            "--players": players,
            "--option": option,
            "--rules": rules,
            "--preset": preset,
            "--name": name,
        }
        match = seating.resumed_match(resume, game, seed, fixed)
    else:
        match = seating.new_match(
            game, players, preset, rules, option or [], seed, name, list(own_bots)
        )
    rivals = seating.rivals(match, bots, own_bots, seed)
    # A record does not say who played, so the command that resumes it has to.
    flags = [] if bots == "normal" else ["--bots", bots]
    flags += [word for pair in bot or [] for word in ("--bot", pair)]
    Session(match, rivals, SaveFile(match, save or resume, flags), seed, coach).run()
