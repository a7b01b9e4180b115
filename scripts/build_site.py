"""Builds the standalone app: a folder of static files that plays in a browser, with no server."""

import argparse
import base64
import json
import re
import shutil
from hashlib import sha256
from pathlib import Path, PurePosixPath

import msgspec
from environment import ROOT, fail, note
from site_python import PYODIDE, Files, licences, python_files

from bluffhouse.bots import levels
from bluffhouse.locales import PACKAGE, say
from bluffhouse.server.api import bundles
from bluffhouse.server.api.client_files import (
    HOME_SCREEN,
    MAIN,
    MESSAGES,
    ClientFiles,
    LinkCard,
)
from bluffhouse.server.api.game_list import describe_games
from bluffhouse.server.api.link_cards import SITE_PICTURE

WORKER = "web/local/worker.js"
SERVICE_WORKER = "service-worker.js"
# What `boot.js`, `app/games.js` and the study page load by name.
NAMED = re.compile(
    r"web/css/(index|study)\.css|.*\.svg"
    r"|games/\w+/web/((index|figures|print)\.js|(board|print)\.css)"
)
CREDITS = f"""This app includes these programs. Each licence is here, or at the address given.

- Pyodide ({PYODIDE}), under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide
- Python, under the Python Software Foundation License: https://docs.python.org/3/license.html
- NumPy, msgspec, Preact and htm.
"""


def site_files(pace: float = 1) -> Files:
    """Every file by its path. Those under `assets/` have a new address whenever they change."""
    assets: Files = {}

    def publish(name: str, data: bytes) -> str:
        path = f"assets/{sha256(data).hexdigest()[:12]}-{name}"
        assets[path] = data
        return path

    games = msgspec.to_builtins({"games": describe_games(levels)})
    game_list = bundles.data_script("games.js", games).encode()
    # The client's version covers these settings, and so the list of games too.
    settings = python_files(publish) | {"pace": pace, "games": sha256(game_list).hexdigest()[:12]}
    client = ClientFiles(PACKAGE, settings)
    folder = f"assets/{client.version}/"
    late = {it for name, text in client.sources.items() for it in bundles.late_imports(name, text)}
    pages = {
        folder + name: client.asset(name).plain
        for name in sorted({MAIN, *MESSAGES, *late, *filter(NAMED.fullmatch, client.files)})
    }
    pages[f"{folder}games.js"] = game_list
    for name in bundles.modules_for(WORKER, client.sources):
        pages[f"{folder}worker/{PurePosixPath(name).name}"] = client.files[name]

    card = LinkCard("Bluffhouse", say("local.instead.web.boot.description"), "link-card.png")
    page = client.page("en", card).plain
    stored = pages | assets
    return stored | {
        "index.html": page,
        SERVICE_WORKER: _service_worker(client, page, stored),
        card.picture: client.files[SITE_PICTURE],
        **{
            name.removeprefix(HOME_SCREEN): data
            for name, data in client.files.items()
            if name.startswith(HOME_SCREEN)
        },
        **{f"licences/{name}": data for name, data in _licences().items()},
    }


def _service_worker(client: ClientFiles, page: bytes, stored: Files) -> bytes:
    """It holds the page itself, so that a host's cache cannot pair it with another version's."""
    files = [
        {
            "url": path,
            "bytes": len(data),
            "integrity": f"sha256-{base64.b64encode(sha256(data).digest()).decode()}",
        }
        for path, data in stored.items()
    ]
    release = {"assets": client.assets, "page": page.decode(), "files": files}
    script = client.sources[f"web/local/{SERVICE_WORKER}"]
    return f"self.RELEASE = {json.dumps(release)};\n{script}".encode()


def _licences() -> Files:
    own = [ROOT / "LICENSE", *PACKAGE.glob("web/vendor/LICENSE.*")]
    return licences() | {it.name: it.read_bytes() for it in own} | {"README.txt": CREDITS.encode()}


def write_site(folder: Path, files: Files) -> None:
    """An earlier build there is replaced. Other files, such as a host's settings, are kept."""
    for own in ("assets", "licences"):
        shutil.rmtree(folder / own, ignore_errors=True)
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _is_ours(folder: Path) -> bool:
    marker = folder / SERVICE_WORKER
    if marker.is_file() and marker.read_bytes().startswith(b"self.RELEASE"):
        return True
    return not folder.exists() or (folder.is_dir() and not any(folder.glob("[!.]*")))


def main() -> None:
    parser = argparse.ArgumentParser("scripts/build-site", description=__doc__)
    parser.add_argument("folder", type=Path, help="new, empty, or holding an earlier build")
    folder = parser.parse_args().folder
    if not _is_ours(folder):
        fail(f"{folder} holds other files. Name a new folder, an empty one or an earlier build.")
    files = site_files()
    try:
        write_site(folder, files)
    except OSError as error:
        fail(f"{error.filename} could not be written: {error.strerror}")
    note(f"Built {len(files)} files, {sum(map(len, files.values())) / 1e6:.0f} MB, in {folder}")


if __name__ == "__main__":
    main()
