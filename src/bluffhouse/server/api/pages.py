"""The routes of the browser client's page, files and messages."""

import json
from functools import cache

from fastapi import APIRouter, Request, Response

from bluffhouse.locales import LANGUAGES, catalogue
from bluffhouse.server.api.client_files import HOME_SCREEN, Asset, client_files
from bluffhouse.server.api.link_cards import link_card
from bluffhouse.server.api.services import language, services_of
from bluffhouse.table.errors import Refusal

router = APIRouter(tags=["page"])

PAGES = (
    "/",
    "/new",
    "/club",
    "/c/{rest:path}",
    "/replay",
    "/practice",
    "/puzzle",
    "/study",
    "/t/{rest:path}",
    "/j/{code}",
    "/rules/{game}",
    "/print/{game}",
)
HOME_SCREEN_FILES = (
    "app.webmanifest",
    "apple-touch-icon.png",
    "icon-192.png",
    "icon-512.png",
    "icon-maskable.png",
)
FOR_EVER = "public, max-age=31536000, immutable"


def _answer(
    request: Request, asset: Asset, caching: str = "no-cache", vary: str = "Accept-Encoding"
) -> Response:
    headers = {"ETag": asset.etag, "Cache-Control": caching, "Vary": vary}
    if asset.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.plain, 200, headers, asset.media_type)
    return Response(asset.zipped, 200, headers | {"Content-Encoding": "gzip"}, asset.media_type)


@cache
def _messages(language: str) -> Asset:
    return Asset.of("messages.json", json.dumps(catalogue(language), ensure_ascii=False))


@router.get("/api/messages/{language}")
async def get_messages(request: Request, language: str) -> Response:
    if language not in LANGUAGES:
        raise Refusal(404, "server.no-route")
    return _answer(request, _messages(language))


async def asset(request: Request) -> Response:
    """Another version's files are not found, which makes a page of that version load afresh."""
    client, name = client_files(), request.path_params["path"]
    if request.path_params["version"] != client.version or not client.has_asset(name):
        raise Refusal(404, "server.no-route")
    return _answer(request, client.asset(name), FOR_EVER)


async def source(request: Request) -> Response:
    client, name = client_files(), request.path_params["path"]
    if name not in client.files:
        raise Refusal(404, "server.no-route")
    return _answer(request, client.source(name))


async def home_screen_file(request: Request) -> Response:
    return _answer(request, client_files().source(HOME_SCREEN + request.scope["path"][1:]))


async def page(request: Request) -> Response:
    # A chat app may ask in no language. The host's is then the best guess at the guests'.
    asks = request.headers.get("accept-language", "*") != "*"
    tag = language(request) if asks else services_of(request).settings.language
    html = client_files().page(tag, await link_card(request, tag))
    return _answer(request, html, vary="Accept-Encoding, Accept-Language")


router.add_route("/assets/{version}/{path:path}", asset, include_in_schema=False)
router.add_route("/static/{path:path}", source, include_in_schema=False)
for _name in HOME_SCREEN_FILES:
    router.add_route(f"/{_name}", home_screen_file, include_in_schema=False)
for _path in PAGES:
    router.add_route(_path, page, include_in_schema=False)
