"""`bluffhouse sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli import common, lab

Vary = Annotated[
    list[str] | None,
    typer.Option("--vary", metavar="NAME=VALUE,VALUE…", help="Values to try; may be repeated."),
]
Measure = Annotated[
    str, typer.Option("--measure", metavar="NAME", help="What to rank by, such as length.rounds.")
]
Goal = Annotated[str, typer.Option("--goal", help="low, high, or the value to come nearest to.")]
Games = Annotated[int, typer.Option("--games", metavar="N", help="Games for each finalist.")]
Save = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Write the winner as a rules file.")
]


def command(
    game: common.GameName,
    vary: Vary = None,
    measure: Measure = "seat-gap",
    goal: Goal = "low",
    players: common.Players = None,
    bots: lab.Bots = "normal",
    preset: common.Preset = None,
    rules: common.RulesFile = None,
    option: common.OptionPairs = None,
    games: Games = 2 * lab.DEFAULT_GAMES,
    seed: lab.Seed = 0,
    save: Save = None,
    as_json: common.AsJson = False,
    html: lab.Html = None,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    max_steps: lab.MaxSteps = lab.DEFAULT_MAX_STEPS,
    move_time: lab.MoveTime = lab.DEFAULT_MOVE_TIME,
    lang: common.Lang = None,
) -> None:
    """Try every combination of some option values, and rank them."""
    from bluffhouse.cli.lab_run import sweep
    from bluffhouse.lab.planning import Request, split_bots
    from bluffhouse.lab.sweep_planning import plan_sweep

    request = Request(game, players, preset, option, games, seed, None, max_steps, move_time)
    planned = plan_sweep(request, split_bots(bots), rules, vary or [], measure, goal)
    sweep(planned, save, html, as_json, workers, cluster)
