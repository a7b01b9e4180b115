"""`bluffhouse compare`."""

from typing import Annotated

import typer

from bluffhouse.cli import common, lab

RuleSets = Annotated[
    list[str],
    typer.Argument(
        metavar="RULES RULES…",
        help="Each a rules file, a preset, `default`, or options such as rounds=7,fee=0. "
        "The others are compared with the first.",
    ),
]
Measures = Annotated[
    list[str] | None,
    typer.Option("--measure", metavar="NAME[,…]", help="Only these, such as position or length."),
]


def command(
    game: common.GameName,
    rules: RuleSets,
    players: common.Players = None,
    bots: lab.Bots = "normal",
    preset: common.Preset = None,
    option: common.OptionPairs = None,
    measure: Measures = None,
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
    job = plan("compare", request, split_bots(bots), rules, measure or ())
    run(job, Files(csv, records, forfeits), html, as_json, workers, cluster)
