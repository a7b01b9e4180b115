"""`bluffhouse odds`"""

from typing import Annotated

import typer

from bluffhouse.cli.common import AsJson, Lang, OptionPairs, Preset, RulesFile, print_json
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.registry import GAMES, load_game, load_spec
from bluffhouse.terminal.language import say


def command(
    bid: Annotated[str, typer.Argument(metavar="BID", help="Such as 7x5, or 3x* for stars.")],
    dice: Annotated[int, typer.Option("--dice", help="All the dice in play, yours included.")],
    mine: Annotated[
        str, typer.Option("--mine", help="Your dice and any that lie open, such as 1255*.")
    ] = "",
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="A dice game.")] = GAMES[0],
    mode: Annotated[
        str | None,
        typer.Option("--round", metavar="KIND", help="A special round: palifico, or ones-bid."),
    ] = None,
    preset: Preset = None,
    rules: RulesFile = None,
    pairs: OptionPairs = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Work out the chance that a bid on real dice is true."""
    from bluffhouse.core.table_options import choose_options

    odds, engine = load_spec(game).odds, load_game(game)
    if odds is None:
        games = [other for other in GAMES if load_spec(other).odds]
        raise BluffhouseError("coach.no-odds", game=game, games=games)
    options = choose_options(engine, engine.default_players, preset, rules, pairs).options
    result, lines = odds().work_out(options, bid, dice, mine, mode)
    if as_json:
        print_json(result)
    else:
        print("\n".join(say(line.key, **line.args) for line in lines))
