"""Optional dependencies."""

from importlib.util import find_spec

from bluffhouse.core.errors import BluffhouseError

MODULES = {
    "solver": "numba",
    "lab": "matplotlib",
    "cluster": "distributed",
    "postgres": "psycopg",
    "pettingzoo": "pettingzoo",
    "openspiel": "pyspiel",
}


class MissingExtra(BluffhouseError, ImportError):
    pass


def require(extra: str) -> None:
    if find_spec(MODULES[extra]) is None:
        raise MissingExtra("core.missing-extra", extra=extra)
