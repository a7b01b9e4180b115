"""Serves the routes of `bluffhouse.routes`, adding what a network needs: checks and limits."""

import gzip
import io
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from bluffhouse.routes import ROUTES
from bluffhouse.routes.call import Archive, Call, Visit
from bluffhouse.routes.declaring import File, Route
from bluffhouse.routes.jobs import Source
from bluffhouse.server.api import limits
from bluffhouse.server.api.models import validated
from bluffhouse.server.api.services import (
    COSTLY,
    AnyTable,
    Visitor,
    address,
    json_response,
    language,
    services_of,
)
from bluffhouse.table.draft import Draft
from bluffhouse.table.table import Table

T = TypeVar("T")

UPLOAD = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {}}}}}


class ServedCall:
    def __init__(self, request: Request) -> None:
        self._request, self._services = request, services_of(request)

    @property
    def language(self) -> str:
        return language(self._request)

    @property
    def address(self) -> str:
        return address(self._request)

    @property
    def archive(self) -> Archive:
        return self._services.hub.store

    async def create_table(
        self, game: str, players: int, initialise: Callable[[Draft], None], passphrase: str | None
    ) -> Table:
        self._services.check_passphrase(self._request, passphrase)

        def charged(draft: Draft) -> None:
            initialise(draft)
            self._services.limits.storage.spend(self.address, limits.NEW_TABLE_BYTES)

        return await self._services.hub.create(game, players, charged)

    async def ask_expert(self, game: str, job: Callable[..., T], *args: Any) -> T:
        return await self._services.offload.ask_expert(job, *args)

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        return await self._services.offload.run_short_job(job, *args)

    async def report(
        self, job: Callable[[Source], object], key: Hashable, load: Callable[[], Awaitable[Source]]
    ) -> Response:
        zipped = await self._services.offload.reports[job].get(key, load)
        if "gzip" in self._request.headers.get("accept-encoding", ""):
            return Response(zipped, 200, {"Content-Encoding": "gzip"}, "application/json")
        return StreamingResponse(_unzipped(zipped), media_type="application/json")

    def limit_talk(self, visit: Visit) -> None:
        self._services.limits.talk.spend(f"{visit.table.id} {visit.person}")

    async def seats_changed(self, table: Table) -> None:
        await self._services.clubs.follow_seats(table)


async def _unzipped(zipped: bytes) -> AsyncIterator[bytes]:
    """In pieces, so that a slow reader holds only one in memory."""
    with gzip.open(io.BytesIO(zipped)) as file:
        while piece := file.read(64 * 1024):
            yield piece


async def _call(request: Request) -> Call:
    return ServedCall(request)


async def _upload(request: Request) -> bytes:
    return await request.body()


SUPPLIED = {
    "call": Annotated[Call, Depends(_call)],
    "upload": Annotated[bytes, Depends(_upload)],
    "table": AnyTable,
    "visit": Visitor,
}


def _add(router: APIRouter, route: Route) -> None:
    async def endpoint(**arguments: Any) -> Response:
        if isinstance(body := arguments.get("body"), BaseModel):
            arguments["body"] = body.model_dump(exclude_unset=True)
        answer = await route.handler(**arguments)
        if isinstance(answer, File):
            saving = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
            return Response(answer.text, 200, saving, answer.media_type)
        return answer if isinstance(answer, Response) else json_response(answer)

    def for_fastapi(it: Parameter) -> Parameter:
        return it.replace(annotation=SUPPLIED.get(it.name) or validated(it.annotation))

    parameters = signature(route.handler).parameters
    endpoint.__signature__ = Signature([*map(for_fastapi, parameters.values())])  # type: ignore[attr-defined]
    router.add_api_route(
        route.path,
        endpoint,
        methods=[route.method],
        name=route.handler.__name__,
        description=route.handler.__doc__,
        tags=["public" if route.promised else "page"],
        dependencies=COSTLY if route.costly else None,
        response_model=route.promised and validated(route.promised, extra="ignore"),
        openapi_extra=UPLOAD if "upload" in parameters else None,
    )


router = APIRouter(prefix="/api")
for _route in ROUTES:
    _add(router, _route)
