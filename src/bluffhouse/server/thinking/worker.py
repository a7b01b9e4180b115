"""A process that runs pickled calls from standard input, and answers on standard output."""

import os
import pickle
import signal
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from bluffhouse.core.errors import BluffhouseError


def pack(value: Any) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(4, "big") + data


def _read(source: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    while size := source.read(4):
        calls.put(source.read(int.from_bytes(size, "big")))
    os._exit(0)  # the server is gone, so a bot that hangs must not live on


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    # A bot may print or read without touching the pipes.
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read, args=(source, calls), daemon=True).start()
    while True:
        try:
            function, args = pickle.loads(calls.get())
            answer = pack(("done", function(*args)))
        except BluffhouseError as error:
            answer = pack(("refused", error.message))
        except Exception:
            answer = pack(("failed", traceback.format_exc()))
        sys.stdout.flush()
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    main()
