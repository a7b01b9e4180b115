"""The modules beside a user's bot. Two bots may each have their own `helper.py`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType


class BotFolder:
    """While it is `active`, `import helper` means this folder's, whatever else has that name.

    The standard library and installed packages still come first.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        names = {module.name for module in iter_modules([str(path)])}
        names |= {folder.name for folder in path.glob("*/") if folder.name.isidentifier()}
        self.names = {name for name in names if not _is_library(name)}
        self._set_aside: dict[str, ModuleType] = {}  # its modules, while others have their names

    @contextmanager
    def active(self) -> Iterator[None]:
        clashing = {name for name in self.names & sys.modules.keys() if not self._holds(name)}
        others = _take_modules(clashing)
        sys.modules.update(self._set_aside)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._set_aside = _take_modules(clashing)
            sys.modules.update(others)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, [str(self.path)]) if name in self.names else None
        if spec and spec.submodule_search_locations is not None:
            # A package without __init__.py would otherwise look through sys.path again.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec

    def _holds(self, name: str) -> bool:
        module = sys.modules[name]
        places = getattr(module, "__path__", None) or [getattr(module, "__file__", None) or ""]
        return any(Path(place).parent == self.path for place in places)


@cache
def bot_folder(path: Path) -> BotFolder:
    if str(path) not in sys.path:
        sys.path.append(str(path))  # for the threads and processes that a bot starts
    return BotFolder(path)


def _is_library(name: str) -> bool:
    installed = [place for place in sys.path if place.endswith(("site-packages", "dist-packages"))]
    known = name in sys.stdlib_module_names or name in ("bluffhouse", "__main__", "__pycache__")
    return known or PathFinder.find_spec(name, installed) is not None


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    """Remove these modules, and those within them, from `sys.modules`."""
    within = [key for key in sys.modules if key.partition(".")[0] in names] if names else []
    return {key: sys.modules.pop(key) for key in within}
