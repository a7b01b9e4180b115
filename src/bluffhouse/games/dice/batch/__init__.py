"""The batch simulator. It needs the solver extra."""
