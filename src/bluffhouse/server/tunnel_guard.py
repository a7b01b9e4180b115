"""Runs a program until standard input closes, so that no tunnel outlives even a killed server."""

import os
import subprocess
import sys
import time
from threading import Thread


def main() -> None:
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def stop() -> None:
        os.read(0, 1)
        program.terminate()
        time.sleep(2)  # cloudflared would wait half a minute for its connections
        program.kill()

    Thread(target=stop, daemon=True).start()
    sys.exit(program.wait())


if __name__ == "__main__":
    main()
