"""A WebSocket whose writer never waits. A client that lets messages pile up is dropped."""

import asyncio
import time
from collections import deque
from collections.abc import Coroutine, Iterator
from typing import Any

from starlette.types import Receive, Send

from bluffhouse.server.api.limits import SLOWEST_BYTES_PER_SECOND, UNREAD_BYTES, UNREAD_SECONDS
from bluffhouse.server.api.senders import Senders
from bluffhouse.server.payer import payer

# No message counts as more than this, so that one long history cannot get its reader dropped.
MOST_COUNTED_BYTES = UNREAD_BYTES // 2


class Connection:
    def __init__(self, receive: Receive, send: Send, senders: Senders) -> None:
        self._receive, self._send, self._senders = receive, send, senders
        self._outbox: deque[tuple[bytes | Iterator[bytes], int]] = deque()
        self._unsent = 0  # bytes
        self._close_code: int | None = None
        self._loop = asyncio.get_running_loop()
        self._closed = self._loop.create_future()
        self.writer: asyncio.Task[None] | None = None
        self._writing = False
        self._send_timeout: float = UNREAD_SECONDS
        self._send_by: float | None = None  # while a message is waiting for the client
        self._waiting = False  # for the client's next message

    async def serve(self, conversation: Coroutine[Any, Any, None]) -> None:
        """Run a conversation on an accepted socket, and send what it pushes."""
        # In a task of its own, each message does not wake the whole stack of middleware.
        self._reader = asyncio.create_task(conversation)
        self._watch()
        try:
            await asyncio.wait([self._reader])
            self.hang_up(1000)
            await self._closed
        finally:
            self._stop_writing()
            self._reader.cancel()
            self._timer.cancel()
        if not self._reader.cancelled():
            self._reader.result()

    async def next_message(self) -> bytes | None:
        """The next message, or None once the socket is closing."""
        if self._close_code:
            return None
        self._waiting = True
        try:
            message = await self._receive()
        finally:
            self._waiting = False
        if message["type"] != "websocket.receive":
            return None
        return message.get("bytes") or (message.get("text") or "").encode()

    def push(self, item: bytes | Iterator[bytes], size: int = 0) -> None:
        """Send a message, or pieces of that total size, which are made as the client reads them."""
        size = len(item) if isinstance(item, bytes) else size
        if self._unsent > UNREAD_BYTES:
            self._drop()
        if not self._close_code:
            counted_size = size if size < MOST_COUNTED_BYTES else MOST_COUNTED_BYTES
            self._outbox.append((item, counted_size))
            self._unsent += counted_size
            payer.get().charge_work(size)
            if not self._writing:
                self._writing = True
                self._senders.start_soon(self)

    def hang_up(self, code: int) -> None:
        """Close, once what has been pushed is sent."""
        self._close_code = self._close_code or code
        if not self._writing:
            self._writing = True
            self._senders.start_soon(self)

    async def write(self) -> None:
        try:
            while self._outbox:
                item, counted_size = self._outbox.popleft()
                self._unsent -= counted_size
                for text in (item,) if isinstance(item, bytes) else item:
                    self._send_by = time.monotonic() + self._send_timeout
                    await self._send({"type": "websocket.send", "text": text.decode()})
                    # The next send blocks until this one has left, so allow for its length.
                    self._send_timeout = UNREAD_SECONDS + len(text) / SLOWEST_BYTES_PER_SECOND
            if not self._close_code:
                self._writing, self._send_by = False, None
                return
            if not self._closed.done():
                self._send_by = time.monotonic() + self._send_timeout
                await self._send({"type": "websocket.close", "code": self._close_code})
        except (OSError, RuntimeError):  # the socket has closed
            pass
        self._stop_writing()

    def _watch(self) -> None:
        # One slow timer costs less than a timeout on every message.
        left = UNREAD_SECONDS if self._send_by is None else self._send_by - time.monotonic()
        if left > 0:
            self._timer = self._loop.call_later(left, self._watch)
        else:
            self._drop()

    def _stop_writing(self) -> None:
        self._close_code, self._writing = self._close_code or 1008, True
        self._outbox.clear()
        if self.writer:
            self.writer.cancel()
        if not self._closed.done():
            self._closed.set_result(None)

    def _drop(self) -> None:
        self._stop_writing()
        if self._waiting:  # a move that is being stored is left to finish
            self._reader.cancel()
