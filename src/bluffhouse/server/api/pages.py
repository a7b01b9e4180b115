"""The browser client's files and the message catalogues, compressed and revalidated by ETag."""

import gzip
import re
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from fastapi import APIRouter, Request, Response

from bluffhouse.locales import LANGUAGES, about, catalogue
from bluffhouse.server.errors import Refusal

router = APIRouter(tags=["page"])

PACKAGE = Path(__file__).parents[2]
PAGES = ("/", "/new", "/replay", "/t/{rest:path}", "/j/{code}", "/rules/{game}")
FILE_PATH = re.compile(r"(?:games/\w+/)?web/(?:[\w-][\w.-]*/)*[\w-][\w.-]*", re.ASCII)
# Not from `mimetypes`, which on Windows may call a script plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}


class Asset(NamedTuple):
    plain: bytes
    zipped: bytes
    etag: str
    media_type: str

    @classmethod
    def of(cls, data: bytes, media_type: str) -> "Asset":
        etag = f'W/"{sha256(data).hexdigest()[:20]}"'
        return cls(data, gzip.compress(data, mtime=0), etag, media_type)

    def answer(self, request: Request) -> Response:
        headers = {"ETag": self.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.plain, 200, headers, self.media_type)
        return Response(self.zipped, 200, headers | {"Content-Encoding": "gzip"}, self.media_type)


@lru_cache(512)
def _read(path: Path, modified: int) -> Asset:
    return Asset.of(path.read_bytes(), MEDIA_TYPES[path.suffix])


def _file(name: str) -> Asset:
    path = PACKAGE / name
    if FILE_PATH.fullmatch(name) and path.suffix in MEDIA_TYPES:
        with suppress(OSError):
            return _read(path, path.stat().st_mtime_ns)
    raise Refusal(404, "server.no-route")


@cache
def _messages(language: str) -> Asset:
    return Asset.of(msgspec.json.encode(catalogue(language)), "application/json")


@cache
def _languages() -> Asset:
    languages = {
        lang: {"name": about(lang)["language.name"], "tags": about(lang)["language.tags"].split()}
        for lang in LANGUAGES
    }
    return Asset.of(msgspec.json.encode(languages), "application/json")


@router.get("/api/languages")
async def list_languages(request: Request) -> Response:
    return _languages().answer(request)


@router.get("/api/messages/{language}")
async def get_messages(request: Request, language: str) -> Response:
    if language not in LANGUAGES:
        raise Refusal(404, "server.no-route")
    return _messages(language).answer(request)


async def static(request: Request) -> Response:
    return _file(request.path_params["path"]).answer(request)


async def page(request: Request) -> Response:
    return _file("web/index.html").answer(request)


router.add_route("/static/{path:path}", static, include_in_schema=False)
for _path in PAGES:
    router.add_route(_path, page, include_in_schema=False)
