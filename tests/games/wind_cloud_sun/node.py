"""Running the board's browser-free modules in Node."""

import json
import shutil
import subprocess
from pathlib import Path

import msgspec
import pytest

from bluffhouse.games import wind_cloud_sun

WEB = Path(wind_cloud_sun.__file__).parent / "web"


def call_each(module, function, calls):
    """What the function returns for each list of arguments."""
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    script = f"""
    import {{ readFileSync }} from "node:fs";
    import {{ {function} }} from "{(WEB / module).as_uri()}";
    const calls = JSON.parse(readFileSync(0, "utf8"));
    console.log(JSON.stringify(calls.map((args) => {function}(...args))));
    """
    command = ["node", "--input-type=module", "--eval", script]
    ran = subprocess.run(command, input=msgspec.json.encode(calls), capture_output=True)
    assert not ran.returncode, ran.stderr
    return json.loads(ran.stdout)
