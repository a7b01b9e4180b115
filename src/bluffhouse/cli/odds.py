"""`bluffhouse odds`"""

from typing import Annotated

import typer

from bluffhouse.cli.common import AsJson, Lang, print_json
from bluffhouse.terminal.language import say


def command(
    bid: Annotated[str, typer.Argument(metavar="BID", help="Such as 7x5, or 3x* for stars.")],
    dice: Annotated[int, typer.Option("--dice", help="All the dice in play, yours included.")],
    mine: Annotated[
        str, typer.Option("--mine", help="Your dice and any that lie open, such as 1255*.")
    ] = "",
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Work out the chance that a Liar's Dice bid is true."""
    from bluffhouse.games.dice.coach.odds import odds, read_bid

    result = odds(bid, dice, mine)
    if as_json:
        print_json(result)
        return

    def name(text: str) -> str:
        read = read_bid(text)
        return say("coach.dice.bid", count=read.count, face=read.face)

    chance, exact = result["chance"], result["exact"]
    print(say("coach.odds.true", bid=name(bid), dice=dice, chance=_percent(chance)))
    print(say("coach.odds.split", exact=_percent(exact), false=_percent(1 - chance)))
    print(say("coach.odds.held", held=result["held"], expected=f"{result['expected']:.1f}"))
    print(say("coach.odds.raises" if result["raises"] else "liars-dice.no-raise-left"))
    for other, likely in sorted(result["raises"].items(), key=lambda pair: -pair[1]):
        print(f"{_percent(likely):>8}  {name(other)}")


def _percent(chance: float) -> str:
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"
