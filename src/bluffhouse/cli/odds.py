"""`bluffhouse odds`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from bluffhouse.cli.common import AsJson, Lang, OptionPairs, Preset, RulesFile, print_json
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.game import AnyGame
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
    odds, engine = load_spec(game).odds, load_game(game)
    if odds is None:
        games = [other for other in GAMES if load_spec(other).odds]
        raise BluffhouseError("coach.no-odds", game=game, games=games)
    options = _options_at_any_size(engine, preset, rules, pairs)
    result, lines = odds().work_out(options, bid, dice, mine, mode)
    if as_json:
        print_json(result)
    else:
        print("\n".join(say(line.key, **line.args) for line in lines))


def _options_at_any_size(
    game: AnyGame, preset: str | None, rules: Path | None, pairs: list[str] | None
) -> dict[str, Any]:
    """The command is not told the players, and a list by seat fits only one number of them."""
    from bluffhouse.core.table_options import choose_options

    for players in game.players:
        with suppress(BluffhouseError):
            return choose_options(game, players, preset, rules, pairs).options
    return choose_options(game, game.default_players, preset, rules, pairs).options
