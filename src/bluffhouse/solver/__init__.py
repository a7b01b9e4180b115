"""Equilibrium solving, the batch simulator and training. Everything here needs the solver extra."""
