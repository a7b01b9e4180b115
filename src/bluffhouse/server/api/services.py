"""What the routes work with, and how they get it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from bluffhouse.locales import match_language
from bluffhouse.server.api.limits import Limits, address_of
from bluffhouse.server.errors import Refusal
from bluffhouse.server.network import is_local, is_loopback
from bluffhouse.server.settings import Settings
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.hub import Hub
from bluffhouse.server.tables.table import Table
from bluffhouse.server.thinking.coach import Coach

HOST_HEADER = re.compile(r"([A-Za-z0-9.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:\d{1,5})?")


@dataclass
class Services:
    settings: Settings
    hub: Hub
    coach: Coach
    limits: Limits
    lan_url: str | None

    def share(self, request: Request) -> tuple[str | None, bool]:
        """The address to give to friends, and whether it works only on the local network."""
        if self.settings.public_url:
            return self.settings.public_url, False
        host = HOST_HEADER.fullmatch(request.headers.get("host", ""))
        if host and not is_loopback(host[1]):
            return f"{request.scope['scheme']}://{host[0]}", is_local(host[1])
        return self.lan_url, self.lan_url is not None


def address(connection: HTTPConnection) -> str:
    return address_of(connection.client.host if connection.client else "")


def language(connection: HTTPConnection) -> str:
    tags = connection.headers.get("accept-language", "").split(",")[:20]
    return next(filter(None, map(match_language, tags)), "en")


def json_response(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


@dataclass
class Visit:
    """A request to one table."""

    table: Table
    person: int | None

    def known(self) -> int:
        if self.person is None:
            raise Refusal(401, "server.no-token")
        return self.person

    async def act(self, action: Callable[[Draft], Awaitable[None] | None]) -> Response:
        await self.table.change(action, self.known())
        return json_response({"version": self.table.ledger.version})


# Dependencies are coroutines, since FastAPI would run plain functions in threads.
async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Served = Annotated[Services, Depends(_services)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _table(request: Request, services: Served, table: str) -> Table:
    request.state.table = found = await services.hub.open(table)
    return found


AnyTable = Annotated[Table, Depends(_table)]


async def _visit(request: Request, table: AnyTable, bearer: Bearer) -> Visit:
    if bearer is None and "authorization" in request.headers:
        raise Refusal(401, "server.bad-token")
    return Visit(table, table.identify(bearer.credentials) if bearer else None)


Visitor = Annotated[Visit, Depends(_visit)]


async def _heavy(request: Request, services: Served) -> None:
    services.limits.heavy.spend(address(request))


HEAVY = [Depends(_heavy)]
