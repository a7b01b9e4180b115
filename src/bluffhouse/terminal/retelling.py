"""A recorded game in words, with every secret open."""

from bluffhouse.core.names import plain
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import Record
from bluffhouse.terminal.language import say, tell
from bluffhouse.terminal.words import heading, seat_names


def tell_game(record: Record) -> None:
    game = Playthrough.before(record)
    names = seat_names(game)
    print(heading(game))
    for step in game.follow(record["steps"]):
        for event in step.events:
            if event.key.endswith(".round"):
                print()
            print(plain(tell(event, names)))
    if not game.finished:
        print(say("terminal.unfinished", steps=len(record["steps"])))
    print()
