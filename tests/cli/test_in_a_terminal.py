"""What the commands do only when a person is watching."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty")


@pytest.fixture
def in_terminal(tmp_path):
    """Run the program in a pseudo-terminal. Its pager appends to the file `paged`."""

    def run(*arguments, typed=""):
        settings = {"TERM": "xterm", "MANPAGER": "cat >> paged", "BLUFFHOUSE_LANG": "en"}
        ours, theirs = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        command = [sys.executable, "-m", "bluffhouse", *arguments]
        with subprocess.Popen(command, cwd=tmp_path, env=os.environ | settings, **streams) as child:
            os.close(theirs)
            os.write(ours, typed.encode())
            shown = b""
            with suppress(OSError):  # Linux's way of saying that the program has ended
                while chunk := os.read(ours, 4096):
                    shown += chunk
        os.close(ours)
        assert child.returncode == 0, shown
        return shown.decode()

    return run


@pytest.mark.parametrize("command", [["rules"], ["play", "--save", "a"]], ids=["rules", "play"])
def test_the_rules_go_to_the_users_pager(in_terminal, tmp_path, command):
    shown = in_terminal(*command, "wind-cloud-sun", typed="rules\nquit\n")
    assert "Our decision:" in (tmp_path / "paged").read_text(encoding="utf-8")
    assert "Our decision:" not in shown


def test_a_run_shows_a_bar_on_a_terminal_and_none_in_a_pipe(in_terminal, bluffhouse):
    command = ["simulate", "liars-dice", "--games", "20", "--workers", "1"]
    assert "20/20" in in_terminal(*command)
    assert "20/20" not in bluffhouse(*command).stderr
