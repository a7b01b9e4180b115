"""Bots that users write: a class in a file, named as `my_bot.py:MyBot`."""

import linecache
import sys
import traceback
from contextlib import redirect_stdout
from functools import cache
from hashlib import sha256
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec import Struct

from bluffhouse.bots import Bot, BotFactory, levels
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.textfile import in_file


class UserBot(Struct, frozen=True):
    """Builds a user's bot. It carries the file's text, so it works where the file is not."""

    path: str
    name: str
    source: bytes

    def __call__(self, seed: int | None = None) -> Bot:
        bot: Bot = self.load()(seed=seed)
        return bot

    def load(self) -> Any:
        return getattr(_run_file(self.path, self.source), self.name)


def find_bot(game: str, name: str) -> BotFactory:
    """One of a game's levels, or a user's class."""
    if ":" in name or name.lower().endswith(".py"):
        return load_bot(name)
    known = levels(game)
    level = name.strip().lower()
    if level not in known:
        raise BluffhouseError("lab.bot.unknown", level=excerpt(name), levels=list(known))
    return known[level]


def load_bot(spec: str) -> UserBot:
    """Run the file of `my_bot.py:MyBot` and check that it has that bot. The result pickles."""
    file, _, name = spec.strip().rpartition(":")  # the last colon, as in C:\bots\my_bot.py:MyBot
    if not file or not name.isidentifier():
        raise BluffhouseError("lab.bot.spec", spec=excerpt(spec, 200))
    path = Path(file).expanduser()
    with in_file(path):
        bot = UserBot(str(path.absolute()), name, _read(path))
        try:
            with redirect_stdout(sys.stderr):
                found = vars(_run_file(bot.path, bot.source))
        except (Exception, SystemExit) as error:
            raise _does_not_load(bot.path, error) from error
        if name not in found:
            bots = [key for key, value in found.items() if _is_bot(value)]
            key = "lab.bot.other-class" if bots else "lab.bot.no-class"
            raise BluffhouseError(key, name=excerpt(name), bots=bots)
        if not _is_bot(found[name]):
            raise BluffhouseError("lab.bot.no-choose", name=excerpt(name))
    return bot


def _is_bot(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "choose", None))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise BluffhouseError("core.file.missing") from None
    except OSError as error:
        raise BluffhouseError("core.file.unreadable", cause=error.strerror) from None


@cache
def _run_file(path: str, source: bytes) -> ModuleType:
    # Two authors may both call their file my_bot.py, so the module is named by its content.
    module = ModuleType("bluffhouse_bot_" + sha256(ascii((path, source)).encode()).hexdigest()[:12])
    module.__file__ = path
    code = compile(source, path, "exec", dont_inherit=True)
    linecache.cache[path] = len(source), None, decode_source(source).splitlines(True), path
    folder = str(Path(path).parent)
    if folder not in sys.path:
        sys.path.append(folder)  # for the modules beside it
    sys.modules[module.__name__] = module
    exec(code, vars(module))
    return module


def _does_not_load(path: str, error: BaseException) -> BluffhouseError:
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == path]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    detail = error.msg if isinstance(error, SyntaxError) else error
    cause = excerpt(f"{type(error).__name__}: {detail}", 300)
    return BluffhouseError("lab.bot.does-not-load", line=line or 1, cause=cause)
