"""A PostgreSQL server, an nginx and a Caddy of the tests' own."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

import pytest

from tests.server.harness import PATIENCE, wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


class Postgres:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = debian[-1] if debian else shutil.which("initdb")
        if not initdb:
            pytest.skip("PostgreSQL is not installed")
        self.programs = Path(initdb).resolve().parent
        # It refuses to run as root, and another user could not enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="bluffhouse-postgres-"))
        self.user = "nobody" if is_root() else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self._run("initdb", "-U", "host", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        with (self.folder / "data/postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write("unix_socket_directories = ''\nfsync = off\n")
        self.start()

    def _run(self, program, *args):
        subprocess.run(
            [self.programs / program, "-D", self.folder / "data", *args],
            user=self.user,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
            timeout=PATIENCE,
        )

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log")

    def crash(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)

    def new_database(self):
        import psycopg

        name, server = f"test_{token_hex(4)}", f"postgresql://host@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@contextmanager
def nginx(folder, port, servers):
    """Serve some `server` blocks, one of which listens on that loopback port."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("nginx is not installed")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}\n"
        f"http {{ {scratch} access_log access.log;\n"
        f"{servers} }}",
        encoding="utf-8",
    )
    with _serving(port, [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]):
        yield


def caddy(folder, port, sites):
    """Serve a Caddyfile's sites, with no admin port and no request for a certificate."""
    program = shutil.which("caddy")
    if not program:
        pytest.skip("Caddy is not installed")
    options = "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n"
    (folder / "Caddyfile").write_text(options + sites, encoding="utf-8")
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    return _serving(port, [program, "run", "--config", folder / "Caddyfile"], home)


@contextmanager
def _serving(port, command, env=None):
    with subprocess.Popen(command, env=env) as process:
        try:
            wait_for(lambda: answers(port) or process.poll() is not None)
            yield
        finally:
            process.kill()
