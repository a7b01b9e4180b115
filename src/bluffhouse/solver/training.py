"""The command that trains the dice experts: `python -m bluffhouse.solver.training FOLDER`."""

import sys

from bluffhouse.core.extras import MissingExtra, require

if __name__ == "__main__":
    try:
        require("training")
        from bluffhouse.games.dice.training.command import main
    except MissingExtra as missing:
        sys.exit(str(missing))
    main("liars-dice")
