import os
import shutil
import subprocess
import sys
from pathlib import Path

import bluffhouse

KERNEL = """
from bluffhouse.games.dice.compiled.jit import announcing_compilation, kernel
from bluffhouse.games.dice.constant import VALUE

@kernel
def value():
    return VALUE

with announcing_compilation():
    print(value())
"""


def test_cached_code_is_used_until_a_file_that_it_reads_changes(tmp_path):
    skipped = shutil.ignore_patterns("*.npz", "web", "__pycache__")
    shutil.copytree(Path(bluffhouse.__file__).parent, tmp_path / "bluffhouse", ignore=skipped)
    dice = tmp_path / "bluffhouse" / "games" / "dice"
    (dice / "example.py").write_text(KERNEL, encoding="utf-8")

    def run(value):
        (dice / "constant.py").write_text(f"VALUE = {value}", encoding="utf-8")
        command = [sys.executable, "-c", "import bluffhouse.games.dice.example"]
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return int(done.stdout), "Compiling" in done.stderr

    assert [run(1), run(1), run(22)] == [(1, True), (1, False), (22, True)]
