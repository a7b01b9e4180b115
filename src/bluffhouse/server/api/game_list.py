"""The games, as the page is told of them."""

from collections.abc import Callable, Iterable

from bluffhouse.core.registry import GAMES, folder_name, load_game, load_spec
from bluffhouse.server.api.client_files import client_files
from bluffhouse.server.api.messages import GameInfo, Preset


def describe_games(levels: Callable[[str], Iterable[str]]) -> list[GameInfo]:
    return [
        GameInfo(
            game=game.name,
            players=list(game.players),
            default_players=game.default_players,
            options=game.schema(game.default_players),
            schemas={players: game.schema(players) for players in game.players},
            presets=[
                Preset(name, dict(it), load_spec(game.name).preset_players.get(name))
                for name, it in game.presets.items()
            ],
            family=load_spec(game.name).family,
            printable=f"games/{folder_name(game.name)}/web/print.js" in client_files().files,
            puzzles=load_spec(game.name).puzzles is not None,
            themes=list(load_spec(game.name).themes),
            study=load_spec(game.name).study is not None,
            bots=list(levels(game.name)),
        )
        for game in map(load_game, GAMES)
    ]
