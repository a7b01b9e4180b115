"""A user's bot in a process of its own, where it can crash or hang without harming the run."""

import faulthandler
import io
import json
import os
import pickle
import random
import sys
import traceback
from contextlib import suppress
from subprocess import TimeoutExpired
from time import perf_counter
from typing import Any

from bluffhouse.bots.user import UserBot
from bluffhouse.core.messages import Event, History
from bluffhouse.lab.child import Child, answer, connect

SETUP_MOVES = 6  # loading and building a bot may take as long as this many moves
LONGEST_TRACEBACK = 8000

_seen: list[Event] = []  # in the bot's process: its seat's history


class BotFault(Exception):
    def __init__(self, kind: str, trace: str) -> None:
        self.kind = kind
        self.trace = trace[-LONGEST_TRACEBACK:]


class Guarded:
    """Plays one seat of one game after another. Its process is replaced whenever it dies."""

    def __init__(self, bot: UserBot, move_time: float) -> None:
        self.bot = bot
        self.move_time = move_time
        self.child: Child | None = None
        self.events_sent = 0

    def begin(self, seed: int) -> None:
        self.events_sent = 0
        self._ask(("begin", (self.bot, seed), self.move_time * SETUP_MOVES))

    def choose(self, view: Any) -> tuple[str | None, float]:
        """The bot's move, and the seconds that it took. Raises BotFault."""
        reply = self._ask(("choose", view, self.move_time))
        return reply["move"], reply["seconds"]

    def close(self) -> None:
        if child := self.child:
            self.child = None
            child.close()

    def _ask(self, request: object) -> Any:
        child = self.child = self.child or Child(__name__)
        data = io.BytesIO()
        pickler = pickle.Pickler(data, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {History: self._news}
        pickler.dump(request)
        child.send(data.getvalue())
        line = child.answers.readline()
        if not line.startswith(b"{"):
            last_words = (line + child.answers.read()).decode(errors="replace")
            with suppress(TimeoutExpired):
                child.process.wait(1)
            self.child = None
            raise _death(last_words, child.close())
        reply = json.loads(line)
        if "traceback" in reply:
            raise BotFault("crash", reply["traceback"])
        return reply

    def _news(self, history: History) -> tuple[Any, ...]:
        """Send only the events that the bot's process does not have yet."""
        start, self.events_sent = self.events_sent, len(history)
        return _history, (start, history[start:])


def _death(last_words: str, status: int) -> BotFault:
    ours = ('File "<string>"', f'File "{__file__}"', 'File "<frozen', "Timeout (")
    lines = [line for line in last_words.splitlines() if not line.strip().startswith(ours)]
    stack = ["Stack (most recent call first):" if "thread 0x" in it.lower() else it for it in lines]
    if last_words.startswith("Timeout"):
        return BotFault("hang", "\n".join(stack))
    return BotFault("crash", "\n".join([*stack, f"Exit status {status}"]))


def _history(start: int, news: list[Event]) -> History:
    global _seen
    if not start:
        _seen = []
    _seen += news
    return History(_seen)


def serve() -> None:
    requests, answers = connect()
    faulthandler.enable(answers)
    if sys.platform != "win32":
        # A process that the bot forks must not keep the pipe open once the bot has died.
        os.register_at_fork(after_in_child=lambda: os.dup2(2, answers.fileno()))
    bot: Any = None
    for verb, subject, limit in requests:
        # This timer needs no interpreter lock, so it ends even a loop in compiled code.
        faulthandler.dump_traceback_later(limit, file=answers, exit=True)
        try:
            started = perf_counter()
            if verb == "begin":
                bot, move = _build(*subject), None
            else:
                move = bot.choose(subject)
            seconds = perf_counter() - started
            reply = {"move": None if move is None else str(move), "seconds": seconds}
        except BaseException as error:  # sys.exit() in a bot is a crash too
            reply = {"traceback": format_crash(error)}
        faulthandler.cancel_dump_traceback_later()
        answer(answers, json.dumps(reply).encode() + b"\n")


def _build(factory: UserBot, seed: int) -> Any:
    factory.load()
    # A bot that uses the global generators repeats its play too.
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    return factory(seed=seed)


def format_crash(error: BaseException) -> str:
    """A traceback that starts below the frame that caught it."""
    below = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, below)).rstrip()
