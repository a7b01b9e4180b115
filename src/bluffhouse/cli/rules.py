"""`bluffhouse rules`"""

from typing import Annotated

import typer

from bluffhouse.cli.common import AsJson, GameName, Lang, Players, print_json
from bluffhouse.terminal.language import language


def command(
    game: GameName,
    template: Annotated[
        bool, typer.Option("--template", help="Print a rules file to edit, with every option.")
    ] = False,
    players: Players = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Print a game's rules and options."""
    from bluffhouse.core.playthrough import Playthrough
    from bluffhouse.core.rulesfile import dump_rules
    from bluffhouse.terminal import rulebook

    table = Playthrough(game, players)
    if template:
        text = dump_rules(game, None, players, language())
        if as_json:
            print_json({"game": game, "template": text})
        else:
            print(text, end="")
    elif as_json:
        print_json({"game": game, "sections": rulebook.sections(game), "options": table.options})
    else:
        rulebook.show(table)
