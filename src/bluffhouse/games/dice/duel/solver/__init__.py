"""Equilibria of two-player positions. It needs the solver extra."""
