"""Uvicorn's WebSocket protocol, with a shorter way in and a way out that never waits.

ASGI's `send` waits for a slow reader, so it would take a queue and a task for every socket. A
table instead writes straight to the connection, and a client that lets data pile up is dropped.
"""

import asyncio
import socket
import struct
from collections import deque
from contextlib import suppress
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State
from websockets.utils import apply_mask

from bluffhouse.server.api.limits import UNREAD_BYTES, UNREAD_SECONDS

TEXT_FRAME = 0x81
MASKED = 0x80
UNANSWERED = 8  # messages, past which a client's socket is not read
# Left alone, the kernel would hold megabytes for each client that has stopped reading.
KERNEL_BUFFER = 64 * 1024
_short, _medium, _long = (struct.Struct(shape).pack for shape in ("!BB", "!BBH", "!BBQ"))


class Wire(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._inbox: deque[bytes] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._lost = False
        self._between_frames = True
        self._stalled: asyncio.TimerHandle | None = None

    async def run_asgi(self) -> None:
        with suppress(OSError, AttributeError, RuntimeError):  # it may have closed already
            connection = self.transport.get_extra_info("socket")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
            self.transport.set_write_buffer_limits(0)  # so that any backlog starts the timer
        self.scope["state"]["wire"] = self
        await super().run_asgi()

    async def next_message(self) -> bytes | None:
        """The next message, or None once the socket has closed."""
        if self._inbox:
            await asyncio.sleep(0)  # a client that never stops must not keep others waiting
        while not self._inbox:
            if self._lost:
                return None
            if self.read_paused:
                self.read_paused = False
                self.transport.resume_reading()
            self._arrival = self.loop.create_future()
            await self._arrival
        return self._inbox.popleft()

    def data_received(self, data: bytes) -> None:
        """A move nearly always comes as one short, whole frame, which needs no parser."""
        size = len(data) - 6
        if not self.handshake_initiated:
            self._between_frames = data.endswith(b"\r\n\r\n")
        elif not (0 <= size < 126 and data[1] == MASKED | size):
            self._between_frames = False  # from now on only the parser knows where a frame starts
        elif self._between_frames and data[0] == TEXT_FRAME and not self.frames:
            self._arrived(apply_mask(data[6:], data[2:6]))
            return
        super().data_received(data)

    def send_receive_event_to_app(self) -> None:
        message, self.frames = b"".join(self.frames), []
        self._arrived(message)

    def _arrived(self, message: bytes) -> None:
        if not self.close_sent:
            self._inbox.append(message)
        if len(self._inbox) > UNANSWERED and not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()
        self._wake()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._lost = True
        self._wake()

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    def push(self, text: bytes) -> None:
        transport = self.transport
        if self.close_sent or transport.is_closing():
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
