"""`bluffhouse arena`."""

from typing import Annotated

import typer

from bluffhouse.cli import common, lab

Entrants = Annotated[
    list[str], typer.Argument(metavar="BOT BOT…", help="Each a level, or my_bot.py:MyBot.")
]


def command(
    game: common.GameName,
    bots: Entrants,
    players: common.Players = None,
    rules: common.RulesFile = None,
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
    """Rank bots, rotating their seats over the same deals."""
    from bluffhouse.cli.lab_run import run
    from bluffhouse.lab.planning import Request, plan
    from bluffhouse.lab.study import Files

    request = Request(game, players, preset, option, games, seed, only, max_steps, move_time)
    job = plan("arena", request, bots, [rules] if rules else [])
    run(job, Files(csv, records, forfeits), html, as_json, workers, cluster)
