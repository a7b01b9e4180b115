"""Playing in a terminal. Each game draws its table in a module of its own name."""
