"""Starting and stopping the server."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress

import sqlalchemy as sa
import uvicorn

from bluffhouse.server.api.app import build_app
from bluffhouse.server.api.limits import LARGEST_MESSAGE, Limits
from bluffhouse.server.api.services import Services
from bluffhouse.server.clubs.clubs import Clubs
from bluffhouse.server.event_loop import new_loop
from bluffhouse.server.hub import Hub
from bluffhouse.server.network import listen
from bluffhouse.server.settings import Settings
from bluffhouse.server.sharing import Sharing
from bluffhouse.server.store.database import locate, open_database, shown
from bluffhouse.server.store.store import Store
from bluffhouse.server.tunnel import Tunnel, find_cloudflared
from bluffhouse.server.workers.bots import Bots
from bluffhouse.server.workers.offload import Offload
from bluffhouse.table.errors import log_language

SHUTDOWN_SECONDS = 5
LINK_SECONDS = 0.5  # how often the link for friends is looked up

Ready = Callable[[Sharing, str], None]


def serve(settings: Settings, ready: Ready, new_link: Callable[[str], None]) -> None:
    """Serve until SIGINT or SIGTERM.

    `ready` gets the addresses and the database's name once connections will be answered, and
    `new_link` the link for friends whenever it changes.
    """
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    log_language.set(settings.language)
    _allow_many_sockets()
    cloudflared = find_cloudflared() if settings.share else None
    url = locate(settings.database)
    with (
        listen(settings.host, settings.port) as listener,
        open_database(url) as engine,
        asyncio.Runner(loop_factory=new_loop) as runner,
    ):
        runner.run(_serve(settings, listener, engine, cloudflared, ready, new_link))


async def _serve(
    settings: Settings,
    listener: socket.socket,
    engine: sa.Engine,
    cloudflared: str | None,
    ready: Ready,
    new_link: Callable[[str], None],
) -> None:
    host, port = listener.getsockname()[:2]
    sharing = Sharing(host, port, settings.public_url)
    async with AsyncExitStack() as stack:
        offload, store = Offload(), Store(engine)
        bots = Bots(settings, offload)
        stack.push_async_callback(store.close)
        stack.callback(bots.close)
        stack.callback(offload.close)
        await bots.load()
        hub = Hub(store, bots, settings)
        stack.callback(hub.close)
        services = Services(settings, hub, Clubs(hub), offload, Limits(settings.limits), sharing)
        server = uvicorn.Server(_config(services))
        # Garbage collection stops every table, so young passes are kept short and full ones rare.
        gc.freeze()
        gc.set_threshold(10_000, 20)
        # The writer's thread needs the interpreter lock several times for one commit.
        sys.setswitchinterval(0.001)
        # Uvicorn raises the signal again once it has stopped; with these, that exits with 0.
        for stop in signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        if cloudflared:
            sharing.tunnel = stack.enter_context(closing(Tunnel(cloudflared, sharing.local_url)))
        link = None if settings.share else sharing.public_url or sharing.lan_url
        ready(sharing, shown(engine.url))
        if not settings.public_url:
            stack.callback(asyncio.create_task(_follow_link(sharing, link, new_link)).cancel)
        await server.serve([listener])


async def _follow_link(sharing: Sharing, shown: str | None, show: Callable[[str], None]) -> None:
    while True:
        await asyncio.sleep(LINK_SECONDS if sharing.tunnel else 10 * LINK_SECONDS)
        link = sharing.public_url if sharing.tunnel else sharing.lan_url
        if link and link != shown:
            show(shown := link)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A visitor who sends garbage must not be able to fill the log."""
    garbled = record.exc_info and isinstance(record.exc_info[1], UnicodeDecodeError)
    return record.levelno >= logging.ERROR and not (garbled and "UTF-8" in str(record.msg))


def _config(services: Services) -> uvicorn.Config:
    proxies = list(services.settings.trusted_proxies)
    if services.settings.share:
        proxies.append(services.sharing.local_host)  # where the tunnel's visitors come from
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


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS refuses its own hard limit
            with suppress(ValueError, OSError):
                if wanted > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
