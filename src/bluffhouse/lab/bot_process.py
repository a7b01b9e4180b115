"""A user's bot in a process of its own, where it can crash or hang without harming the run."""

import io
import pickle
import random
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from bluffhouse.bots.user import UserBot
from bluffhouse.core.bot import Bot
from bluffhouse.core.messages import Event, History
from bluffhouse.processes.child import limit_time
from bluffhouse.processes.worker import Failure, Worker

T = TypeVar("T")

SETUP_MOVES = 6  # loading and building a bot may take as long as this many moves

# In the bot's process: the bot, and its seat's history.
_bot: Any = None
_seen: list[Event] = []


class BotFault(Exception):
    def __init__(self, failure: Failure) -> None:
        self.kind = "hang" if failure.kind == "hang" else "crash"
        self.trace = failure.trace


class BotProcess:
    """Plays one seat of one game after another. Its process is replaced whenever it dies."""

    def __init__(self, bot: UserBot, move_time: float) -> None:
        self.bot = bot
        self.move_time = move_time
        self._worker: Worker | None = None
        self._events_sent = 0

    def begin(self, seed: int) -> None:
        self._events_sent = 0
        self._call(_build, self.bot, seed, self.move_time * SETUP_MOVES)

    def choose(self, view: Any) -> tuple[str | None, float]:
        """The bot's move, and the seconds that it took. Raises BotFault."""
        data = io.BytesIO()
        pickler = pickle.Pickler(data, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {History: self._new_events}
        pickler.dump(view)
        return self._call(_choose, data.getvalue(), self.move_time)

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.close()

    def _call(self, function: Callable[..., T], *args: Any) -> T:
        worker = self._worker = self._worker or Worker(repeatable=True)
        try:
            return worker.call(function, *args)
        except Failure as failure:
            if failure.kind != "error":
                self.close()
            raise BotFault(failure) from None

    def _new_events(self, history: History) -> tuple[Any, ...]:
        """Send only the events that the bot's process does not have yet."""
        start, self._events_sent = self._events_sent, len(history)
        return _history, (start, history[start:])


class InProcessBot:
    """In place of a BotProcess: the bot plays here, with no limit, and a crash is not caught.

    Each keeps its own state of the global generators, as it would in a process of its own.
    """

    def __init__(self, bot: UserBot) -> None:
        self.factory = bot

    def begin(self, seed: int) -> None:
        self._bot = _seeded_bot(self.factory, seed)
        self._save_generators()

    def choose(self, view: Any) -> tuple[str | None, float]:
        for restore, state in self._generators:
            restore(state)
        started = perf_counter()
        move = self._bot.choose(view)
        self._save_generators()
        return None if move is None else str(move), perf_counter() - started

    def _save_generators(self) -> None:
        self._generators: list[tuple[Any, Any]] = [(random.setstate, random.getstate())]
        if numpy := sys.modules.get("numpy"):
            self._generators.append((numpy.random.set_state, numpy.random.get_state()))


def _history(start: int, news: list[Event]) -> History:
    global _seen
    if not start:
        _seen = []
    _seen += news
    return History(_seen)


def _build(factory: UserBot, seed: int, seconds: float) -> None:
    global _bot
    limit_time(seconds)
    _bot = _seeded_bot(factory, seed)


def _seeded_bot(factory: UserBot, seed: int) -> Bot:
    factory.load()
    # A bot that uses the global generators repeats its play too.
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    return factory(seed=seed)


def _choose(pickled_view: bytes, seconds: float) -> tuple[str | None, float]:
    view = pickle.loads(pickled_view)
    limit_time(seconds)
    started = perf_counter()
    move = _bot.choose(view)
    return None if move is None else str(move), perf_counter() - started
