"""Bots that users write: a class in a file, named as `my_bot.py:MyBot`."""

import ast
import json
import linecache
import pickle
import re
import sys
import traceback
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from functools import cache
from hashlib import sha256
from importlib.util import decode_source
from inspect import Signature, signature
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec import Struct

from bluffhouse.bots import levels
from bluffhouse.bots.folder import BotFolder, bot_folder
from bluffhouse.core.bot import Bot, BotFactory
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.messages import Message
from bluffhouse.core.registry import GAMES, folder_name, load_spec
from bluffhouse.core.textfile import in_file, read_text

# The last colon before the arguments, as in C:\bots\my_bot.py:MyBot(depth=2).
SPEC = re.compile(r"(?P<file>.+?):(?P<name>[^\W\d]\w*)(?P<arguments>\(.*\))?", re.DOTALL)
LARGEST_STRATEGY = 256 * 1024 * 1024


class UserBot(Struct, frozen=True):
    """Builds a user's bot. It carries the file's text, so it works where the file is not."""

    path: str
    name: str
    source: bytes
    arguments: str = ""  # for its constructor, as typed: `(depth=2)`

    def __call__(self, seed: int | None = None) -> Bot:
        with self.folder.active():
            return _InFolder(self.load()(seed=seed, **_keywords(self.arguments)), self, seed)

    @property
    def folder(self) -> BotFolder:
        return bot_folder(Path(self.path).parent)

    @property
    def label(self) -> str:
        return f"{Path(self.path).name}:{self.name}{self.arguments}"

    def load(self) -> Any:
        return getattr(_run_file(self.path, self.source), self.name)


class SavedStrategy(UserBot, frozen=True):
    """A file that `solve --save` wrote. Its `name` is its game."""

    @property
    def label(self) -> str:
        return Path(self.path).name

    def load(self) -> Any:
        return _read_strategy(self.source)[1]


class _InFolder:
    """A user's bot, whose methods import from its own folder."""

    def __init__(self, bot: Bot, factory: UserBot, seed: int | None) -> None:
        self._bot, self._factory, self._seed, self._folder = bot, factory, seed, factory.folder

    def choose(self, view: Any) -> Any:
        with self._folder.active():
            return self._bot.choose(view)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._bot, name)
        return self._folder.active()(found) if callable(found) else found

    def __reduce__(self) -> tuple[Any, ...]:
        """Its class cannot be imported, so it is pickled apart, to be read once its file is run."""
        try:
            with self._folder.active():
                return _unpickled, (self._factory, self._seed, pickle.dumps(self._bot))
        except Exception:  # it holds a lambda, say, or a lock; libraries raise all sorts for those
            return self._factory, (self._seed,)

    def __deepcopy__(self, memo: dict[int, Any]) -> "_InFolder":
        with self._folder.active():
            return _InFolder(deepcopy(self._bot, memo), self._factory, self._seed)


def _unpickled(factory: UserBot, seed: int | None, pickled: bytes) -> _InFolder:
    with factory.folder.active():
        factory.load()
        return _InFolder(pickle.loads(pickled), factory, seed)


def explained(refusal: Message, bot: object, game: str) -> Message:
    """Why a bot's move was refused, with the likely cause if it was written for another game."""
    games = _games_imported(bot.source) if type(bot) is UserBot else []
    if not games or game in games:
        return refusal
    return Message("lab.bot.other-game", {"refusal": refusal, "game": game, "games": games})


def _games_imported(source: bytes) -> list[str]:
    packages = {
        ".".join(f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")[:3])
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    return [game for game in GAMES if f"bluffhouse.games.{folder_name(game)}" in packages]


def find_bot(game: str, name: str) -> BotFactory:
    """One of a game's levels, or a user's class."""
    if ":" in name or name.strip().lower().endswith((".py", ".json")):
        bot = load_bot(name)
        if isinstance(bot, SavedStrategy) and bot.name != game:
            raise BluffhouseError("lab.bot.strategy-game", file=excerpt(name, 200), game=bot.name)
        return bot
    known = levels(game)
    level = name.strip().lower()
    if level not in known:
        raise BluffhouseError("lab.bot.unknown", level=excerpt(name), levels=list(known))
    return known[level]


def load_bot(spec: str) -> UserBot:
    """Run the file of `my_bot.py:MyBot` and check that it has that bot. The result pickles.

    It also takes the file of a saved strategy.
    """
    if spec.strip().lower().endswith(".json"):
        path = Path(spec.strip()).expanduser()
        with in_file(path):
            source = read_text(path, LARGEST_STRATEGY).encode()
            return SavedStrategy(str(path.absolute()), _read_strategy(source)[0], source)
    if not (parts := SPEC.fullmatch(spec.strip())):
        raise BluffhouseError("lab.bot.spec", spec=excerpt(spec, 200))
    path, name = Path(parts["file"]).expanduser(), parts["name"]
    arguments = parts["arguments"] or ""
    with in_file(path):
        bot = UserBot(str(path.absolute()), name, _read(path), arguments)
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
        _check_arguments(signature(found[name]), excerpt(name), _keywords(arguments))
    return bot


def _check_arguments(takes: Signature, name: str, given: dict[str, Any]) -> None:
    try:
        takes.bind_partial(seed=None)
    except TypeError:
        raise BluffhouseError("lab.bot.no-seed", name=name) from None
    try:
        takes.bind(**{"seed": None, **given})
    except TypeError as error:
        raise BluffhouseError("lab.bot.takes-no", name=name, cause=excerpt(error, 200)) from None


@cache
def _read_strategy(source: bytes) -> tuple[str, BotFactory]:
    """Its game, and what makes bots that play it."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        saved = json.loads(source)
        if saved["game"] in GAMES and (make := load_spec(saved["game"]).saved_bot):
            return saved["game"], make(saved)
    raise BluffhouseError("lab.bot.no-strategy")


def _keywords(arguments: str) -> dict[str, Any]:
    """`(depth=2, style=bold)`. A bare word is text, since a shell eats quotes."""
    with suppress(SyntaxError, ValueError, TypeError):
        match ast.parse(f"bot{arguments or '()'}", mode="eval").body:
            case ast.Call(ast.Name(), [], given) if not {None, "seed"} & {it.arg for it in given}:
                return {str(it.arg): _value(it.value) for it in given}
    raise BluffhouseError("lab.bot.arguments", arguments=excerpt(arguments, 80))


def _value(node: ast.expr) -> Any:
    return node.id if isinstance(node, ast.Name) else ast.literal_eval(node)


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
    sys.modules[module.__name__] = module
    with bot_folder(Path(path).parent).active():
        exec(code, vars(module))
    return module


def _does_not_load(path: str, error: BaseException) -> BluffhouseError:
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == path]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    detail = error.msg if isinstance(error, SyntaxError) else error
    cause = excerpt(f"{type(error).__name__}: {detail}", 300)
    return BluffhouseError("lab.bot.does-not-load", line=line or 1, cause=cause)
