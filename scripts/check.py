"""What `./test` does once it has found a Python."""

import os
import shutil
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

from environment import PYTHON, ROOT, SOURCE, ensure, note, project

NO_SKIPS = bool(os.environ.get("BLUFFHOUSE_NO_SKIPS"))
TOOLS = PYTHON.parent


def passes(name: str, *command: str | Path) -> bool:
    note(f"== {name}")
    started = time.monotonic()
    passed = subprocess.call(command, cwd=ROOT) == 0
    note(f"== {name} {'passed' if passed else 'FAILED'} in {time.monotonic() - started:.0f} s")
    return passed


def main() -> None:
    extras = {*project()["project"]["optional-dependencies"]}
    if ("-m", "training") not in pairwise(sys.argv):  # PyTorch is large, and only those need it
        extras.remove("training")
    ensure(extras, project()["dependency-groups"]["dev"])
    if sys.argv[1:] == ["--install"]:
        return
    os.environ["PYTHONPATH"] = str(SOURCE)  # so that failures name the files that you edit
    npm = shutil.which("npm")
    results = {}
    if npm:  # the browser tests take axe from here too
        results["npm ci"] = passes("npm ci", npm, "ci", "--no-audit", "--no-fund", "--silent")
    checks: dict[str, list[str | Path]] = {}
    if not sys.argv[1:]:
        checks["ruff"] = [TOOLS / "ruff", "check"]
        checks["ruff format"] = [TOOLS / "ruff", "format", "--check"]
        checks["mypy"] = [TOOLS / "mypy"]
        checks["import-linter"] = [TOOLS / "lint-imports"]
        if npm:
            checks["client types"] = [npm, "run", "--silent", "check"]
        else:
            note("== client types SKIPPED: Node.js is not installed")
            results["client types"] = not NO_SKIPS
    workers = str(min(4, (os.cpu_count() or 1) + 1))  # many tests wait on a browser or a server
    everything = ["-q", "-n", workers, "--dist", "worksteal"]
    checks["pytest"] = [PYTHON, "-m", "pytest", *(sys.argv[1:] or everything)]
    results |= {name: passes(name, *command) for name, command in checks.items()}
    if failed := [name for name, passed in results.items() if not passed]:
        sys.exit(f"Failed: {', '.join(failed)}")
    note("All checks passed.")


if __name__ == "__main__":
    main()
