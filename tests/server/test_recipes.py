"""The manual's recipes, changed only in their addresses and certificate."""

import json
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.server import positions
from tests.server.harness import Server, ok, play_out
from tests.server.programs import caddy, free_port, nginx

MANUAL = (Path(__file__).parents[2] / "docs/hosts/public-server.md").read_text(encoding="utf-8")
PUBLIC = "https://games.example.org"


def recipe(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@contextmanager
def behind_nginx(server, port, certificate):
    plain = free_port()
    text = recipe("nginx").replace("/etc/letsencrypt/live/games.example.org", str(certificate))
    # Without IPv6, a second loopback address stands in for it.
    second = "[::1]" if has_ipv6() else "127.0.0.2"
    for usual, ours in ((443, port), (80, plain)):
        assert f"listen {usual}" in text and f"listen [::]:{usual}" in text
        text = text.replace(f"listen {usual}", f"listen 127.0.0.1:{ours}")
        text = text.replace(f"listen [::]:{usual}", f"listen {second}:{ours}")
    with nginx(server.folder, port, text.replace(":8000", f":{server.port}")):
        moved = server.http.get(f"http://{second}:{plain}/t/abc?game=2")
        assert (moved.status_code, moved.headers["location"]) == (301, f"{PUBLIC}/t/abc?game=2")
        yield


def behind_caddy(server, port, certificate):
    files = f"{certificate}/fullchain.pem {certificate}/privkey.pem"
    site = f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls {files}"
    text = recipe("caddyfile").replace("games.example.org {", site)
    assert site in text
    return caddy(server.folder, port, text.replace(":8000", f":{server.port}"))


@pytest.mark.parametrize("behind", [behind_nginx, behind_caddy])
def test_the_service_behind_a_proxy(tmp_path, certificate, behind):
    settings = dict(re.findall(r"Environment=(\w+)=(.+)", recipe("ini")))
    del settings["BLUFFHOUSE_DATABASE"]
    port, trusting = free_port(), ssl.create_default_context(cafile=certificate / "fullchain.pem")
    with Server(tmp_path, limits=True, env=settings) as server, behind(server, port, certificate):
        direct, server.url = server.url, f"https://127.0.0.1:{port}"
        server.http.base_url = server.url
        assert ok(server.http.get("/api/server"))["share"] == PUBLIC
        ann, bo = server.party(options={"dice": 1})
        with ann.connect(origin=PUBLIC, ssl=trusting) as player:
            play_out([ann, bo])
            player.until(lambda message: message["finished"])
        with pytest.raises(InvalidStatus, match="403"):
            ann.socket(origin="https://other.example", ssl=trusting)
        upload = json.dumps(positions.dice("1", "2"))
        assert ok(server.http.post("/api/replay", content=upload.ljust(5_000_000)))["frames"]

        def guess(url, address):
            headers = {"X-Forwarded-For": address}
            return server.http.get(f"{url}/api/codes/A", headers=headers).status_code

        # A visitor cannot name their own address, but the proxy is believed.
        assert 429 in (guess(server.url, f"192.0.2.{number}") for number in range(250))
        assert guess(direct, "192.0.2.1") == 404

        trusting.set_alpn_protocols(["h2", "http/1.1"])
        with (
            socket.create_connection(("127.0.0.1", port)) as plain,
            trusting.wrap_socket(plain, server_hostname="127.0.0.1") as secure,
        ):
            assert secure.selected_alpn_protocol() == "h2"
    assert not any(ann.token in log.read_text(encoding="utf-8") for log in tmp_path.glob("*.log"))
