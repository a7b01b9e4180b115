import sys

import pytest

from bluffhouse.cli.main import main


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command in this process, where it shares the compiled kernels."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["bluffhouse", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return run
