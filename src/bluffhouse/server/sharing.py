"""The address that friends use, which may change while the server runs."""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from bluffhouse.server.network import is_loopback, lan_address, url_of
from bluffhouse.server.tunnel import Tunnel

EVERYWHERE = ("0.0.0.0", "::")


@dataclass
class Sharing:
    host: str  # where the server listens
    port: int
    given_url: str | None
    tunnel: Tunnel | None = None

    @property
    def local_host(self) -> str:
        return "127.0.0.1" if self.host in EVERYWHERE else self.host

    @property
    def local_url(self) -> str:
        return url_of(self.local_host, self.port)

    @property
    def public_url(self) -> str | None:
        return self.tunnel.link if self.tunnel else self.given_url

    @property
    def lan_url(self) -> str | None:
        """Looked up each time, since a laptop moves from network to network."""
        host = lan_address() if self.host in EVERYWHERE else self.host
        return url_of(host, self.port) if host and not is_loopback(host) else None


def serve_command() -> str:
    """How to start this server again, as the shell that started it would take it."""
    if launcher := os.environ.get("BLUFFHOUSE_LAUNCHER"):
        return launcher
    as_module = Path(sys.argv[0]).name == "__main__.py"
    program = Path(sys.executable if as_module else sys.argv[0]).absolute()
    name = program.name.removesuffix(".exe")
    on_path = shutil.which(name)
    # Any visitor may read this, so it never shows a path from outside the current folder.
    if not (on_path and Path(on_path).parent == program.parent) and Path.cwd() in program.parents:
        path = f".{os.sep}{program.relative_to(Path.cwd())}"
        name = path if re.fullmatch(r"[\w./\\-]+", path) else name
    return f"{name} -m bluffhouse serve" if as_module else f"{name} serve"
