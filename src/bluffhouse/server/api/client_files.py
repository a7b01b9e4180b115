"""The browser client's files, read once, so that one process never serves two versions."""

import base64
import gzip
import html
import json
import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from bluffhouse.locales import FALLBACK, LANGUAGES, about, areas, catalogue
from bluffhouse.server.api import bundles

PACKAGE = Path(__file__).parents[2]
MAIN = "web/app/main.js"
# Not from `mimetypes`, which on Windows may call a script plain text.
TEXT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
MEDIA_TYPES = TEXT_TYPES | {".png": "image/png"}
# Its files are served beside the page, since the manifest's addresses are relative to itself.
HOME_SCREEN = "web/home-screen/"
STANDALONE = "web/local/"
INSTEAD = "local.instead."  # such a message replaces another where there is no server
# The message files that only the commands and the library use.
NOT_FOR_THE_PAGE = {"batch", "exploit", "interop", "lab", "serve", "solver", "terminal", "typed"}
# The messages of the printable sheets are many and seldom needed, so they have their own script.
PRINT = "print"
MESSAGES = {
    f"messages/{language}{'.print' * printed}.js": (language, printed)
    for language in LANGUAGES
    for printed in (False, True)
}


class Asset(NamedTuple):
    plain: bytes
    zipped: bytes
    etag: str
    media_type: str

    @classmethod
    def of(cls, name: str, content: bytes | str) -> "Asset":
        data = content.encode() if isinstance(content, str) else content
        etag = f'W/"{sha256(data).hexdigest()[:20]}"'
        media_type = MEDIA_TYPES[PurePosixPath(name).suffix]
        return cls(data, gzip.compress(data, mtime=0), etag, media_type)


class LinkCard(NamedTuple):
    """What a chat app shows for a link to the page."""

    title: str
    description: str
    picture: str


class ClientFiles:
    """`version` changes with any file or message, and is part of every asset's address.

    `local` makes them the standalone app's. It is the page's `bluffhouse.local`.
    """

    def __init__(self, package: Path, local: Mapping[str, Any] | None = None) -> None:
        self._local = local
        found = sorted([*package.glob("web/**/*"), *package.glob("games/*/web/**/*")])
        self.files = {
            file.relative_to(package).as_posix(): file.read_bytes()
            for file in found
            if file.suffix in MEDIA_TYPES and not file.name.startswith(".")
        }
        self.sources = {
            name: data.decode().replace("\r\n", "\n")
            for name, data in self.files.items()
            if PurePosixPath(name).suffix in TEXT_TYPES
        }
        if not local:  # a served page imports these modules, but never uses them
            self.sources |= {name: "" for name in self.sources if name.startswith(STANDALONE)}
        digest = sha256(Path(bundles.__file__).read_bytes() + Path(__file__).read_bytes())
        digest.update(json.dumps([local, list(self.files), *map(catalogue, LANGUAGES)]).encode())
        for data in self.files.values():
            digest.update(data)
        self.version = digest.hexdigest()[:12]
        self._root = "./" if local else "/"
        self.assets = f"{self._root}assets/{self.version}/"

        self._boot = bundles.COMMENT.sub("", self.sources["web/boot.js"])
        boot_hash = base64.b64encode(sha256(self._boot.encode()).digest()).decode()
        self.boot_csp_hash = f"'sha256-{boot_hash}'"  # for the content security policy
        self.page = lru_cache(256)(self._page)
        self.asset = cache(self._asset)
        self.source = cache(lambda name: Asset.of(name, self.files[name]))

    def has_asset(self, name: str) -> bool:
        return name in self.files or name in MESSAGES

    @cached_property
    def _in_main(self) -> set[str]:
        return set(bundles.modules_for(MAIN, self.sources))

    def _asset(self, name: str) -> Asset:
        """A script or a sheet comes with all that it imports."""
        if name in MESSAGES:
            return Asset.of(name, bundles.data_script(name, self.messages(*MESSAGES[name])))
        if name.endswith(".js"):
            loaded = () if name == MAIN else self._in_main
            return Asset.of(name, bundles.script(name, self.sources, loaded))
        if name.endswith(".css"):
            return Asset.of(name, bundles.style_sheet(name, self.sources))
        return self.source(name)

    def messages(self, language: str, printed: bool = False) -> dict[str, str]:
        """Those that the page may show."""
        left_out = NOT_FOR_THE_PAGE if self._local else NOT_FOR_THE_PAGE | {"local"}
        everything = catalogue(language)
        messages = {
            key: everything[key]
            for file, area in areas(FALLBACK).items()
            if (stem := PurePosixPath(file).stem) not in left_out and (stem == PRINT) == printed
            for key in area
        }
        return messages | _under(INSTEAD, messages) if self._local else messages

    def _page(self, language: str, card: LinkCard) -> Asset:
        """The one HTML page. `language` is that of what it says before its scripts have loaded."""
        root, assets = self._root, self.assets
        languages = {
            tag: {
                "name": about(tag)["language.name"],
                "tags": about(tag)["language.tags"].split(),
                "words": _under("web.boot.", self.messages(tag)),
            }
            for tag in LANGUAGES
        }
        settings = {"root": root, "assets": assets, "languages": languages, "local": self._local}
        fields = {"language": language, "root": root, "assets": assets}
        fields |= _under("web.boot.", self.messages(language)) | card._asdict()
        fields["settings"] = json.dumps(settings, ensure_ascii=False)
        template = self.sources["web/index.html"]
        page = re.sub(r"\{\{([\w-]+)\}\}", lambda it: html.escape(fields[it[1]]), template)
        inline = f"<script>{self._boot}</script>"
        return Asset.of("index.html", page.replace('<script src="boot.js"></script>', inline))


def _under(prefix: str, messages: Mapping[str, str]) -> dict[str, str]:
    return {key.removeprefix(prefix): it for key, it in messages.items() if key.startswith(prefix)}


@cache
def client_files() -> ClientFiles:
    return ClientFiles(PACKAGE)
