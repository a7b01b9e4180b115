"""`bluffhouse simulate`."""

from bluffhouse.cli import common, lab


def command(
    game: common.GameName,
    players: common.Players = None,
    bots: lab.Bots = "normal",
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
    """Play many games between bots, and measure the game."""
    from bluffhouse.cli.lab_run import run
    from bluffhouse.lab.planning import Request, plan, split_bots
    from bluffhouse.lab.study import Files

    request = Request(game, players, preset, option, games, seed, only, max_steps, move_time)
    job = plan("simulate", request, split_bots(bots), [rules] if rules else [])
    run(job, Files(csv, records, forfeits), html, as_json, workers, cluster)
