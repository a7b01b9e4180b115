"""Playing in a terminal. Each game draws its own table: see `core/terminal.py`."""
