"""Training the dice experts: `python -m bluffhouse.solver.training`."""
