"""Starting and stopping the server."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

import sqlalchemy as sa
import uvicorn

from bluffhouse.server.api.app import build_app
from bluffhouse.server.api.limits import LARGEST_MESSAGE, Limits
from bluffhouse.server.api.services import Services
from bluffhouse.server.errors import log_language
from bluffhouse.server.network import is_loopback, lan_address, listen, url_of
from bluffhouse.server.settings import Settings
from bluffhouse.server.store.database import locate, open_database, shown
from bluffhouse.server.store.store import Store
from bluffhouse.server.tables.hub import Hub
from bluffhouse.server.workers.bots import Bots
from bluffhouse.server.workers.offload import Offload

EVERYWHERE = ("0.0.0.0", "::")
SHUTDOWN_SECONDS = 5


class Addresses(NamedTuple):
    local: str
    lan: str | None
    database: str


def serve(settings: Settings, ready: Callable[[Addresses], None]) -> None:
    """Serve until SIGINT or SIGTERM. `ready` is called once connections will be answered."""
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    log_language.set(settings.language)
    _allow_many_sockets()
    url = locate(settings.database)
    with (
        listen(settings.host, settings.port) as listener,
        open_database(url) as engine,
        asyncio.Runner(loop_factory=_new_loop) as runner,
    ):
        runner.run(_serve(settings, listener, engine, ready))


async def _serve(
    settings: Settings,
    listener: socket.socket,
    engine: sa.Engine,
    ready: Callable[[Addresses], None],
) -> None:
    host, port = listener.getsockname()[:2]
    lan = lan_address() if host in EVERYWHERE else None if is_loopback(host) else host
    addresses = Addresses(
        url_of("127.0.0.1" if host in EVERYWHERE else host, port),
        url_of(lan, port) if lan else None,
        shown(engine.url),
    )
    async with AsyncExitStack() as stack:
        bots, offload, store = Bots(settings), Offload(), Store(engine)
        stack.push_async_callback(store.close)
        stack.callback(bots.close)
        stack.callback(offload.close)
        await bots.load()
        hub = Hub(store, bots, settings)
        stack.callback(hub.close)
        services = Services(settings, hub, offload, Limits(settings.limits), addresses.lan)
        server = uvicorn.Server(_config(services))
        # A move leaves little garbage in cycles, and the libraries leave none.
        gc.freeze()
        gc.set_threshold(20_000)
        # Uvicorn raises the signal again once it has stopped; with these, that exits with 0.
        for stop in signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        ready(addresses)
        await server.serve([listener])


def _config(services: Services) -> uvicorn.Config:
    proxies = list(services.settings.trusted_proxies)
    return uvicorn.Config(
        build_app(services),
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # it would cost more memory than a whole table
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        timeout_keep_alive=75,  # longer than load balancers keep theirs
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform != "win32":
        import uvloop

        return uvloop.new_event_loop()
    return asyncio.new_event_loop()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS refuses its own hard limit
            with suppress(ValueError, OSError):
                if wanted > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
