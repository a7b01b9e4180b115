"""Users' bots that go wrong in each way, and some that do not."""

import hashlib
import os
import random
import re
import sys
import time
from pathlib import Path


class First:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        return view.legal[0] if view.seat in view.to_move else None


class Crashes(First):
    def choose(self, view):
        return super().choose(view) if view.round < 2 else 1 / 0


class Exits(First):
    def choose(self, view):
        sys.exit("goodbye")


class Dies(First):
    def choose(self, view):
        os._exit(7)


class Hangs(First):
    def choose(self, view):
        return re.match(r"(a*)*b", "a" * 60)  # compiled code, holding the interpreter's lock


class Cheats(First):
    def choose(self, view):
        return "bid 99x1"


class Silent(First):
    def choose(self, view):
        return None


class NoSeed:
    def choose(self, view):
        return view.legal[0]


class Untidy(First):
    def choose(self, view):
        print("thinking", flush=True)
        os.write(1, b"more noise\n")
        for event in view.history:
            event.args.clear()
        return random.choice(list({str(move) for move in view.legal}))


class Reads(First):
    """Its move depends on everything in its view, the whole history included."""

    def choose(self, view):
        digest = hashlib.sha256(repr((view, list(view.history))).encode()).digest()
        return view.legal[digest[0] % len(view.legal)]


class Waits(First):
    """Says that it is playing, and then plays on only once the test lets it."""

    def choose(self, view):
        gate = Path(os.environ["GATE"])
        (gate / f"playing-{os.getppid()}").touch()
        while not (gate / "open").exists():
            time.sleep(0.05)
        return super().choose(view)
