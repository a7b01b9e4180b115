"""The command line of a benchmark whose parts each run for one dice game."""

import argparse

from tests.games.dice.editions import DICE_GAMES


def run_parts(description, *functions):
    parts = {part.__name__: part for part in functions}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--game", choices=DICE_GAMES)
    given = parser.parse_args()
    for name in given.parts or parts:
        for game in [given.game] if given.game else DICE_GAMES:
            parts[name](game)
