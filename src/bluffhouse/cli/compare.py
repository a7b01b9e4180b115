"""`bluffhouse compare`."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli import common, lab

RuleSets = Annotated[
    list[Path],
    typer.Argument(
        metavar="A.toml B.toml…",
        help="Rules files, or `default`. The others are compared with the first.",
    ),
]


def command(
    game: common.GameName,
    rules: RuleSets,
    players: common.Players = None,
    bots: lab.Bots = "normal",
    preset: common.Preset = None,
    option: common.OptionPairs = None,
    games: lab.Games = lab.DEFAULT_GAMES,
    seed: lab.Seed = 0,
    as_json: common.AsJson = False,
    csv: lab.Csv = None,
    html: lab.Html = None,
    records: lab.Records = None,
    only: lab.Only = None,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    max_steps: lab.MaxSteps = lab.DEFAULT_MAX_STEPS,
    move_time: lab.MoveTime = lab.DEFAULT_MOVE_TIME,
    forfeits: lab.Forfeits = lab.DEFAULT_FORFEITS,
    lang: common.Lang = None,
) -> None:
    """Put rule sets side by side, on the same seeds."""
    from bluffhouse.cli.lab_run import run
    from bluffhouse.lab.planning import Request, plan, split_bots
    from bluffhouse.lab.study import Files

    request = Request(game, players, preset, option, games, seed, only, max_steps, move_time)
    job = plan("compare", request, split_bots(bots), rules)
    run(job, Files(csv, records, forfeits), html, as_json, workers, cluster)
