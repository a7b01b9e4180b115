import os
import subprocess
import sys

import pytest


@pytest.fixture
def bluffhouse(tmp_path):
    """Run the real program in a scratch folder, which is also its home."""

    def run(*arguments, typed="", **environment):
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(tmp_path))
        return subprocess.run(
            [sys.executable, "-m", "bluffhouse", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | homes | {"COLUMNS": "100"} | environment,
            timeout=120,
        )

    return run
