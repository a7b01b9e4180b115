"""The socket: one client's conversation with one table."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, WebSocket
from msgspec import UNSET, Meta, Struct, UnsetType

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.server.api import catch_up, limits, messages, views
from bluffhouse.server.api.connection import Connection
from bluffhouse.server.api.services import address, language, services_of
from bluffhouse.server.errors import Refusal, explain, log, status_of
from bluffhouse.server.store.channel import Pace
from bluffhouse.server.tables import playing, seating
from bluffhouse.server.tables.setup import Setup
from bluffhouse.server.tables.table import BroadcastState, Table

router = APIRouter()

_encode = msgspec.json.Encoder().encode


class Hello(Struct):
    token: str | None = None
    since: int | None = None
    pieces: bool = False  # the page wants short messages, which show that a slow link is alive


class ClientMessage(Struct):
    type: Literal["move", "ping", "pace"] = "move"
    turn: int | None = None
    move: str | None = None
    tempo: Annotated[float, Meta(ge=0.5, le=2)] = 1
    ready: Annotated[int, Meta(ge=0, lt=2**31)] | None = None


_read_hello, _read_message = msgspec.json.Decoder(Hello), msgspec.json.Decoder(ClientMessage)


def _read(decoder: msgspec.json.Decoder[Any], data: bytes) -> Any:
    limits.check_nesting(data)
    try:
        return decoder.decode(data)
    except ValueError as error:
        raise Refusal(422, "server.bad-message", cause=excerpt(error, 120)) from None


class Client:
    """A watcher of a table. It remembers what it has sent, so each update holds only the news."""

    table: Table

    def __init__(self, socket: WebSocket, connection: Connection) -> None:
        self.person: int | None = None
        self._services = services_of(socket)
        self._connection = connection
        self.address, self._language = address(socket), language(socket)
        self._refused = False
        self._version = 0
        self._setup: Setup | None = None
        self._seat: int | None = None
        self._ack: int | UnsetType = UNSET

    async def greet(self, table_id: str, hello: Hello) -> None:
        hub = self._services.hub
        self.table = table = await hub.open(table_id)
        self._version = hello.since or 0
        self._largest = catch_up.PIECE_BYTES if hello.pieces else catch_up.LARGEST_STATE
        if hello.token is not None:
            self.person = table.identify(hello.token)
        self._make_room()
        table.attach(self)
        if self.person:
            hub.report(table)

    def _make_room(self) -> None:
        others = [watcher for watcher in self.table.watchers if watcher.person == self.person]
        most = limits.SOCKETS_PER_PERSON if self.person else limits.SPECTATORS_PER_TABLE
        if len(others) < most:
            return
        # The address with the most sockets gives one up, so nobody can keep other spectators out.
        held = Counter(watcher.address for watcher in others)
        displaced = max(others, key=lambda watcher: held[watcher.address])
        refusal = Refusal(429, "server.limit.sockets")
        if held[displaced.address] <= held[self.address] + 1:
            raise refusal
        displaced.refuse(refusal)
        self.table.detach(displaced)

    async def listen(self) -> None:
        try:
            if self._seat in self.table.ledger.bots:
                with suppress(Refusal):  # their first move will do it
                    await self.table.change(seating.reconnect, self.person)
            while (received := await self._connection.next_message()) is not None:
                await self._hear(received)
        finally:
            self.table.detach(self)
            if self.person:
                self._services.hub.report(self.table)
                self.table.show_presence()

    async def _hear(self, received: bytes) -> None:
        turn, traffic = None, self._services.limits.traffic
        if (wait := traffic.wait(self.address)) > 0:
            await asyncio.sleep(wait)
        try:
            said: ClientMessage = _read(_read_message, received)
            turn = said.turn
            self._services.limits.messages.spend(self.address)
            if said.type == "ping":
                self._connection.push(_encode(messages.Pong()))
            elif self.person is None:
                raise Refusal(401, "server.no-token")
            elif said.type == "pace":
                self._set_pace(self.person, Pace(said.tempo, said.ready))
            elif turn is None or said.move is None:
                raise Refusal(422, "server.incomplete-move")
            else:
                await self._move(turn, said.move)
        except BluffhouseError as error:
            traffic.charge(self.address, limits.REFUSAL_BYTES)
            self._say_why(error, self.table.ledger.setup.names, turn)

    async def _move(self, turn: int, move: str) -> None:
        stored = False

        def acknowledge() -> None:
            nonlocal stored
            stored, self._ack = True, turn

        await self.table.change(
            lambda draft: playing.move(draft, turn, move), self.person, acknowledge
        )
        if not stored:  # a repeat
            acknowledge()
            self.update(self.table.moment())

    def _set_pace(self, person: int, pace: Pace) -> None:
        if self.table.presence.paces.get(person, Pace()) != pace:
            self.table.presence.paces[person] = pace
            self._services.hub.report(self.table)
            self.table.on_change()

    def update(self, moment: BroadcastState, presence_changed: bool = False) -> None:
        if self._refused:
            return
        ledger = self.table.ledger
        setup, since = ledger.setup, self._version
        changed = setup is not self._setup
        if changed:
            if self.person and not setup.person(self.person):
                self.refuse(Refusal(401, "server.removed"))
                return
            seat = setup.playing_seat(self.person)
            if self._setup is None or setup.number != self._setup.number:
                since = since if ledger.knows(since) else 0
            elif seat != self._seat:
                since = 0
            self._setup, self._seat = setup, seat
        try:
            events = moment.last_events if since == ledger.version - 1 else ledger.events(since)
            message = views.state(ledger, moment, self._seat, events)
            message.reset = not since
            if changed or presence_changed:
                message.table = views.describe(self.table, self.person)
            message.ack, self._ack = self._ack, UNSET
            if len(text := _encode(message)) <= self._largest:
                self._connection.push(text)
            else:
                self._connection.push(catch_up.pieces(message, since), len(text))
        except Exception:
            log("server.log.fault", table=self.table.id, trace=True)
            self.refuse(Refusal(503, "server.damaged"))
        self._version = ledger.version

    def refuse(self, error: BluffhouseError) -> None:
        if not self._refused:
            self._refused = True
            self._say_why(error)
            self._connection.hang_up(4000 + status_of(error))

    def _say_why(
        self, error: BluffhouseError, names: Sequence[str] = (), turn: int | None = None
    ) -> None:
        why = explain(error, self._language, names)
        self._connection.push(_encode(messages.Refused(status=status_of(error), turn=turn, **why)))


@router.websocket("/api/tables/{table}/live")
async def live(socket: WebSocket) -> None:
    await socket.accept()
    connection: Connection = socket.scope["connection"]
    await connection.serve(_converse(socket, connection))


async def _converse(socket: WebSocket, connection: Connection) -> None:
    allowed = services_of(socket).limits
    client, origin = Client(socket, connection), address(socket)
    try:
        allowed.open_socket(origin)
        allowed.requests.spend(origin)
        async with asyncio.timeout(limits.HELLO_SECONDS):
            hello = await connection.next_message()
        if hello is not None:
            allowed.traffic.spend(origin, 0)
            await client.greet(socket.path_params["table"], _read(_read_hello, hello))
            await client.listen()
    except TimeoutError:
        connection.hang_up(1008)
    except BluffhouseError as error:
        client.refuse(error)
    finally:
        allowed.close_socket(origin)
