"""A Cloudflare quick tunnel, kept going by an installed `cloudflared`."""

import os
import platform
import re
import shutil
import subprocess
import sys
import time
from contextvars import copy_context
from pathlib import Path
from threading import Event, Lock, Thread

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.table.errors import log

# The link stands alone in a box. An error may name https://api.trycloudflare.com, which is not it.
LINK = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
CONNECTED = "Registered tunnel connection"
# Cloudflare may forget a tunnel while a laptop sleeps, and cloudflared then retries for ever.
FORGOTTEN = "Tunnel not found"
LONGEST_PAUSE = 60
DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest/download"
PROCESSORS = {
    "x86_64": "amd64",
    "aarch64": "arm64",
    "armv7l": "arm",
    "armv6l": "arm",
    "i686": "386",
}


def find_cloudflared() -> str:
    if program := shutil.which("cloudflared"):
        return program
    command = install_command(sys.platform, platform.machine())
    raise BluffhouseError("server.tunnel.missing", command=command)


def install_command(system: str, machine: str) -> str:
    if system == "win32":
        return "winget install --id Cloudflare.cloudflared"
    if system == "darwin":
        return "brew install cloudflared"
    source = f"{DOWNLOADS}/cloudflared-linux-{PROCESSORS.get(machine, machine)}"
    target = "/usr/local/bin/cloudflared"
    return f"sudo curl -fL {source} -o {target} && sudo chmod +x {target}"


class Tunnel:
    """`link` is the public address, while there is one. A tunnel that ends is replaced."""

    def __init__(self, program: str, local_url: str) -> None:
        self.link: str | None = None
        # The rules in a user's own config.yml would answer every visitor with 404.
        self._command = [program, "tunnel", "--config", os.devnull, "--no-autoupdate"]
        self._command += ["--url", local_url]
        self._guard: subprocess.Popen[bytes] | None = None
        self._closed, self._lock = Event(), Lock()
        self._thread = Thread(target=copy_context().run, args=(self._keep_open,), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._stop()
        self._thread.join()

    def _stop(self) -> None:
        with self._lock:
            if self._guard and self._guard.stdin:
                self._guard.stdin.close()

    def _keep_open(self) -> None:
        pause = 1
        while not self._closed.is_set():
            started = time.monotonic()
            try:
                cause = self._run()
            except OSError as error:
                cause = str(error)
            self.link = None
            if time.monotonic() - started > LONGEST_PAUSE:
                pause = 1
            if not self._closed.is_set():
                log("server.tunnel.ended", cause=excerpt(cause, 200), seconds=pause)
            self._closed.wait(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    def _run(self) -> str:
        """Run one tunnel to its end, and return the likeliest cause."""
        with self._lock:
            if self._closed.is_set():
                return ""
            guard = self._guard = subprocess.Popen(
                [sys.executable, "-I", Path(__file__).with_name("tunnel_guard.py"), *self._command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C is for the server, which says goodbye through it
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        cause, connecting = "", False
        with guard:
            for raw in guard.stdout or ():
                line = raw.decode(errors="replace").strip()
                if " INF " not in line:
                    cause = line.rpartition(" ERR ")[2] or cause
                if found := LINK.search(line):
                    self.link, cause, connecting = found[1], "", True
                elif CONNECTED in line:
                    cause, connecting = "", False
                elif FORGOTTEN in line:
                    self._stop()
                elif connecting and " ERR " in line:
                    connecting = False
                    log("server.tunnel.trouble", cause=excerpt(cause, 200))
        return cause or f"exit status {guard.returncode}"
