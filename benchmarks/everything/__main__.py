"""Time everything that a user waits for, cold and warm, and list it slowest first.

A cold command is a new process with an empty home and an empty Numba cache, and a warm one is the
same again. A cold page has a new server and an empty browser cache, and a warm one is the same
action at another table. CPU time counts every process, and changes less on a busy machine.

    python benchmarks/everything [FILTER]    # only what has FILTER in its name
"""

import argparse
import os
import sys
import tempfile
from itertools import chain
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import commands
import pages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filter", nargs="?", default="")
    wanted = parser.parse_args().filter
    if untimed := [*commands.untimed(), *pages.untimed()]:
        sys.exit(f"Nothing here times {', '.join(untimed)}. Add a case to commands.py or pages.py.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as for a user, bytecode is kept
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for row in chain(commands.measure(wanted, folder), pages.measure(wanted, folder)):
            print(f"timed {row[0]}", file=sys.stderr)
            rows.append(row)
    if not rows:
        sys.exit(f"Nothing has {wanted!r} in its name.")
    print("  cold    warm    CPU cold    warm    (seconds)")
    for name, cold, warm in sorted(rows, key=lambda row: -row[1].seconds):
        print(f"{cold.seconds:6.2f}{warm.seconds:8.2f}{cold.cpu:12.2f}{warm.cpu:8.2f}    {name}")


if __name__ == "__main__":
    main()
