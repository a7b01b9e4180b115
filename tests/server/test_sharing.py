"""The link for friends: on Wi-Fi, and through a stand-in for cloudflared."""

import asyncio
import json
import os
import re
import socket
import sys
from pathlib import Path

import httpx
import psutil
import pytest
import segno
import uvicorn
from starlette.responses import PlainTextResponse

from bluffhouse.cli.greeting import print_qr_code
from bluffhouse.server import sharing
from bluffhouse.server.event_loop import KeepsListening
from bluffhouse.server.tunnel import install_command
from tests.server.harness import PATIENCE, Server, ok, run_command, wait_for


def with_stand_in(folder, plan):
    """A PATH on which the stand-in is the only program, so that the real one can never start."""
    source = Path(__file__).with_name("cloudflared.py").read_text(encoding="utf-8")
    (program := folder / "cloudflared").write_text(f"#!{sys.executable}\n{source}", "utf-8")
    program.chmod(0o755)
    (folder / "plan").write_text(plan, encoding="utf-8")
    return {"PATH": str(folder)}


def tunnels(folder):
    """The stand-ins that are running."""
    pids = (int(file.name.removeprefix("run-")) for file in folder.glob("run-*"))
    return [pid for pid in pids if psutil.pid_exists(pid)]


def next_link(server):
    shown = ""
    while "Cloudflare" not in shown:
        shown += server.process.stdout.readline() or pytest.fail(server.log)
    assert "█" in shown and "public" in shown and "changes at each start" in shown
    return re.search(r"https://\S+", shown)[0]


def test_share_opens_a_tunnel_replaces_it_when_it_dies_and_stops_it(tmp_path):
    env = with_stand_in(tmp_path, "offline works works blocked")
    with Server(tmp_path, "--share", env=env, limits=True) as server:
        link = next_link(server)
        assert link == "https://stand-in-1.trycloudflare.com"
        assert "failed to request quick Tunnel" in server.log
        (pid,) = tunnels(tmp_path)
        arguments = json.loads((tmp_path / f"run-{pid}").read_text(encoding="utf-8"))
        assert (arguments[0], arguments[-2:]) == ("tunnel", ["--url", server.url])
        about = ok(server.http.get("/api/server"))
        assert (about["share"], about["lan"], about["commands"]) == (link, False, None)
        ann = server.create()
        with ann.connect(origin=link) as visitor:
            assert visitor.first["type"] == "state"

        def guess(address):
            return server.http.get("/api/codes/A", headers={"X-Forwarded-For": address}).status_code

        wait_for(lambda: 429 in [guess("192.0.2.1") for _ in range(50)])
        assert guess("192.0.2.2") == 404

        psutil.Process(pid).kill()
        assert next_link(server) == "https://stand-in-2.trycloudflare.com"
        (pid,) = tunnels(tmp_path)
        (tmp_path / f"forget-{pid}").touch()
        assert next_link(server) == ok(server.http.get("/api/server"))["share"]
        wait_for(lambda: "has not connected yet" in server.log)
        assert server.log.count("The tunnel has ended") == 3
        assert ann.get()["version"] == 1
        assert server.stop() == 0
        assert tunnels(tmp_path) == []


def test_a_killed_server_leaves_no_tunnel_open(tmp_path):
    with Server(tmp_path, "--share", env=with_stand_in(tmp_path, "works")) as server:
        next_link(server)
    wait_for(lambda: not tunnels(tmp_path))


def test_without_cloudflared_share_gives_the_install_command(tmp_path):
    done = run_command("serve", "--share", "--database", tmp_path / "t.db", PATH=str(tmp_path))
    assert (done.returncode, done.stdout) == (2, "")
    assert re.search(r"\n  (sudo curl|brew install|winget install) .*cloudflared", done.stderr)
    assert "cloudflared-linux-arm64 " in install_command("linux", "aarch64")
    assert install_command("win32", "AMD64").startswith("winget")


def test_the_wifi_address_follows_the_laptop(monkeypatch):
    found = iter([None, "192.168.1.5", "10.0.0.7"])
    monkeypatch.setattr(sharing, "lan_address", lambda: next(found))
    shared = sharing.Sharing("0.0.0.0", 8000, None)
    urls = [shared.lan_url for _ in range(3)]
    assert urls == [None, "http://192.168.1.5:8000", "http://10.0.0.7:8000"]


def test_the_terminals_qr_code_sets_its_own_colours(capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    print_qr_code("http://192.168.1.5:8000")
    drawn = re.findall(r"\x1b\[38;5;231;48;5;16m(.+?)\x1b\[0m", capsys.readouterr().out)
    dark = [[cell not in light for cell in line] for line in drawn for light in ("█▀", "█▄")]
    code = segno.make("http://192.168.1.5:8000", micro=False)
    assert dark[:-1] == [[*map(bool, row)] for row in code.matrix_iter(border=2)]


def test_the_lobby_gets_commands_that_work_as_the_server_was_started(server, monkeypatch, tmp_path):
    commands = ok(server.http.get("/api/server"))["commands"]
    assert commands["lan"].endswith(" -m bluffhouse serve --lan")
    assert commands["share"] in server.greeting

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BLUFFHOUSE_LAUNCHER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", [str(tmp_path / "venv/bluffhouse")])
    assert sharing.serve_command() == os.sep.join([".", "venv", "bluffhouse serve"])  # noqa: PTH118
    monkeypatch.setattr(sys, "argv", ["/home/ann/venv/bluffhouse"])
    assert sharing.serve_command() == "bluffhouse serve"
    monkeypatch.setenv("BLUFFHOUSE_LAUNCHER", r".\run.cmd")
    assert sharing.serve_command() == r".\run.cmd"


def test_a_failed_accept_does_not_close_the_listener():
    failures = [ConnectionResetError(64, "The specified network name is no longer available")] * 2

    class Loop(KeepsListening, asyncio.SelectorEventLoop):
        async def sock_accept(self, sock):
            if failures:
                raise failures.pop()
            return await super().sock_accept(sock)

    async def visit(listener):
        config = uvicorn.Config(
            PlainTextResponse("hello"), interface="asgi3", lifespan="off", log_config=None
        )
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as client:
            answer = await client.get(f"http://127.0.0.1:{listener.getsockname()[1]}")
        server.should_exit = True
        await serving
        return answer.text

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        asyncio.Runner(loop_factory=Loop) as it,
    ):
        assert (it.run(visit(listener)), failures) == ("hello", [])
