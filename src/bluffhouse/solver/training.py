"""The command that trains the dice experts: `python -m bluffhouse.solver.training FOLDER`."""

from bluffhouse.games.dice.training.command import main

if __name__ == "__main__":
    main("liars-dice")
