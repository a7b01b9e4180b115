"""Python processes that answer requests over their standard streams, and can be ended at will.

`multiprocessing` cannot do this job: a Dask worker may not use it, and a pool cannot give up a
task that is running.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO

# Each core has its own process already, and a fixed hash seed steadies a bot that walks a set.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"), "1"
)
STEADY = {"PYTHONHASHSEED": "0"}


class Child:
    def __init__(self, module: str, own_group: bool = False) -> None:
        """In a group of its own it is deaf to Ctrl-C, and its own children end with it."""
        self.own_group = own_group
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {module} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=ONE_THREAD | dict(os.environ) | STEADY,
            process_group=0 if own_group else None,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) * own_group,
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.answers = self.process.stdin, self.process.stdout

    def send(self, request: bytes) -> None:
        with suppress(OSError):  # a child that has died is found out by reading its answer
            self.requests.write(request)
            self.requests.flush()

    def kill(self) -> None:
        if sys.platform != "win32" and self.own_group and self.process.returncode is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()

    def close(self) -> int:
        """End the process if it still runs, and return its exit status."""
        self.kill()
        with suppress(OSError):
            self.requests.close()
        self.answers.close()
        return self.process.wait()


def connect() -> tuple[Iterator[Any], BinaryIO]:
    """A child's requests, and where it answers. What it prints from now on goes to stderr."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def each() -> Iterator[Any]:
        while requests.peek(1):
            yield pickle.load(requests)

    return each(), answers


def answer(answers: BinaryIO, data: bytes) -> None:
    try:
        answers.write(data)
        answers.flush()
    except OSError:
        os._exit(0)  # the parent has gone
