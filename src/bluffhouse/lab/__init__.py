"""Many games at once, behind `simulate`, `compare` and `arena`. It names no game."""
