"""Uvicorn's WebSocket protocol, with a way to send that never waits.

ASGI's `send` waits for a slow reader, so it would take a queue and a task for every socket. A
table instead writes straight to the connection, and a client that lets data pile up is dropped.
"""

import asyncio
import socket
import struct
from contextlib import suppress

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from bluffhouse.server.api.limits import UNREAD_BYTES, UNREAD_SECONDS

TEXT_FRAME = 0x81
# Left alone, the kernel would hold megabytes for each client that has stopped reading.
KERNEL_BUFFER = 64 * 1024
_short, _medium, _long = (struct.Struct(shape).pack for shape in ("!BB", "!BBH", "!BBQ"))


class Wire(WebSocketsSansIOProtocol):
    _stalled: asyncio.TimerHandle | None = None

    async def run_asgi(self) -> None:
        with suppress(OSError, AttributeError):  # it may have closed already
            connection = self.transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        self.scope["state"]["wire"] = self
        await super().run_asgi()

    def push(self, text: bytes) -> None:
        transport = self.transport
        if self.conn.state is not State.OPEN or transport.is_closing():
            return
        if self._stalled and transport.get_write_buffer_size() > UNREAD_BYTES:
            transport.abort()
            return
        size = len(text)
        if size < 126:
            transport.write(_short(TEXT_FRAME, size) + text)
        elif size < 65536:
            transport.write(_medium(TEXT_FRAME, 126, size) + text)
        else:
            transport.write(_long(TEXT_FRAME, 127, size) + text)

    def hang_up(self, code: int) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            closing = self.loop.create_task(self._close(code))
            self.tasks.add(closing)
            closing.add_done_callback(self.tasks.discard)

    async def _close(self, code: int) -> None:
        with suppress(OSError, RuntimeError):  # it closed meanwhile
            await self.send({"type": "websocket.close", "code": code, "reason": ""})

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
            self._stalled = None
