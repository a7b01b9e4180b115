"""Training the Liar's Dice expert: `python -m bluffhouse.solver.training`."""
